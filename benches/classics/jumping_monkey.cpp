#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int main(){int n;cin>>n;vector<int>adj(n);F(i,n){string t;cin>>t;F(j,n)if(t[j]=='1')adj[i]|=1<<j;}
 int N=1<<n;vector<int>d(N,-1),q{N-1};d[N-1]=0;
 for(size_t h=0;h<q.size()&&d[0]<0;h++){int s=q[h];
  F(x,n)if(s>>x&1){int t=0;F(u,n)if(u!=x&&s>>u&1)t|=adj[u];if(d[t]<0){d[t]=d[s]+1;q.push_back(t);}}}
 cout<<d[0]<<"\n";}
