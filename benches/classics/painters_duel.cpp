#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int n,adj[20];vector<signed char>memo;
int go(int f,int a,int b){auto&r=memo[((size_t)f*n+a)*n+b];if(r!=-99)return r;
 if(!(adj[a]&f))return r=adj[b]&f?-go(f,b,a):0;
 int best=-99;for(int m=adj[a]&f;m;m&=m-1){int v=__builtin_ctz(m);best=max(best,1-go(f^1<<v,b,v));}
 return r=best;}
int main(){int a,b;cin>>n>>a>>b;F(i,n){string t;cin>>t;F(j,n)if(t[j]=='1')adj[i]|=1<<j;}
 memo.assign((size_t)n*n<<n,-99);cout<<go(((1<<n)-1)^1<<a^1<<b,a,b)<<"\n";}
