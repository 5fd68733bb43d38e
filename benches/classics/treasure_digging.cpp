#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
const ll INF=1e15;int w[16][16];ll dp[1<<16][16],add[1<<16];
int main(){int n;cin>>n;F(i,n)F(j,n)cin>>w[i][j];int N=1<<n;
 F(s,N)F(d,n)dp[s][d]=INF;F(v,n)dp[1<<v][0]=0;
 for(int s=1;s<N;s++){ll nr[16];F(v,n){nr[v]=INF;F(u,n)if(s>>u&1&&w[u][v])nr[v]=min(nr[v],(ll)w[u][v]);}
  int r=(N-1)^s;
  for(int t=r&-r;t;t=(t-r)&r){add[t]=add[t&(t-1)]+nr[__builtin_ctz(t)];if(add[t]>=INF)continue;
   for(int d=1;d<n;d++)dp[s|t][d]=min(dp[s|t][d],dp[s][d-1]+d*add[t]);}}
 cout<<*min_element(dp[N-1],dp[N-1]+n)<<"\n";}
