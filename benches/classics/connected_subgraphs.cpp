#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
const ll P=998244353;
int main(){int n;cin>>n;vector<int>adj(n);F(i,n){string t;cin>>t;F(j,n)if(t[j]=='1')adj[i]|=1<<j;}
 int N=1<<n;vector<ll>two(n*n+1,1),g(N),f(N);F(i,n*n)two[i+1]=two[i]*2%P;
 F(s,N){int e=0;F(v,n)if(s>>v&1)e+=__builtin_popcount(adj[v]&s);g[s]=two[e/2];}
 for(int s=1;s<N;s++){int r=s&(s-1);ll bad=0;for(int t=r;t;t=(t-1)&r)bad+=f[s^t]*g[t]%P;f[s]=(g[s]-bad%P+P)%P;}
 for(int k=1;k<n;k++){ll a=0;F(s,N)if(s&1&&s>>k&1)a=(a+f[s]*g[(N-1)^s])%P;cout<<a<<"\n";}}
