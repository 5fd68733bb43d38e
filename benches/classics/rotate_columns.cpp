#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int a[16][100];
int main(){int n,m;cin>>n>>m;F(i,n)F(j,m)cin>>a[i][j];int N=1<<n;vector<int>dp(N),g(N),sum(N);
 F(c,m){fill(g.begin(),g.end(),0);
  F(r,n)for(int t=1;t<N;t++){sum[t]=sum[t&(t-1)]+a[(__builtin_ctz(t)+r)%n][c];g[t]=max(g[t],sum[t]);}
  for(int s=N-1;s;s--){int b=dp[s];for(int t=s;t;t=(t-1)&s)b=max(b,dp[s^t]+g[t]);dp[s]=b;}}
 cout<<dp[N-1]<<"\n";}
