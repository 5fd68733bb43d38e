#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int main(){int n,m,k;cin>>n>>m>>k;vector<int>f(n);F(i,n){string t;cin>>t;F(j,k)if(t[j]=='1')f[i]|=1<<j;}
 vector<vector<pair<int,int>>>g(n);F(i,m){int u,v,w;cin>>u>>v>>w;g[u].push_back({v,w});g[v].push_back({u,w});}
 vector<int>d(n<<k,INT_MAX);priority_queue<pair<int,int>,vector<pair<int,int>>,greater<>>q;d[f[0]]=0;q.push({0,f[0]});
 while(!q.empty()){auto[x,s]=q.top();q.pop();if(x>d[s])continue;if(s==(n<<k)-1){cout<<x<<"\n";return 0;}
  for(auto[v,w]:g[s>>k]){int t=v<<k|(s&((1<<k)-1))|f[v];if(x+w<d[t]){d[t]=x+w;q.push({x+w,t});}}}
 cout<<"none\n";}
