#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int main(){int n,a,b,m=0;string t;cin>>n>>a>>b>>t;F(j,n)if(t[j]=='1')m|=1<<j;
 vector<vector<int>>g(n);F(i,n){cin>>t;F(j,n)if(t[j]=='1')g[i].push_back(j);}
 vector<bool>seen((size_t)n<<n);queue<array<int,3>>q;
 auto go=[&](int r,int s,int d){size_t i=(size_t)r<<n|s;if(!seen[i]){seen[i]=1;q.push({r,s,d});}};go(a,m,0);
 while(!q.empty()){auto[r,s,d]=q.front();q.pop();if(r==b){cout<<d<<"\n";return 0;}
  for(int v:g[r])if(!(s>>v&1))go(v,s,d+1);
  F(u,n)if(s>>u&1)for(int v:g[u])if(v!=r&&!(s>>v&1))go(r,s^1<<u^1<<v,d+1);}
 cout<<"-1\n";}
