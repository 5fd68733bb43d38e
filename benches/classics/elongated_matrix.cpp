#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int gap[18][18],wr[18][18],dp[1<<18][18];
int main(){int n,m;cin>>n>>m;vector a(n,vector<int>(m));for(auto&r:a)for(auto&x:r)cin>>x;
 F(i,n)F(j,n){gap[i][j]=wr[i][j]=2e9;F(c,m)gap[i][j]=min(gap[i][j],abs(a[i][c]-a[j][c]));F(c,m-1)wr[i][j]=min(wr[i][j],abs(a[i][c]-a[j][c+1]));}
 int ans=0;
 F(f,n){memset(dp,-1,sizeof(dp[0])<<n);dp[1<<f][f]=2e9;
  F(s,1<<n)F(l,n)if(dp[s][l]>=0)F(v,n)if(!(s>>v&1))dp[s|1<<v][v]=max(dp[s|1<<v][v],min(dp[s][l],gap[l][v]));
  F(l,n)ans=max(ans,min(dp[(1<<n)-1][l],wr[l][f]));}
 cout<<ans<<"\n";}
