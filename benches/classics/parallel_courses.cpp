#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int main(){int n,k;cin>>n>>k;vector<int>need(n);F(i,n){string t;cin>>t;F(j,n)if(t[j]=='1')need[i]|=1<<j;}
 vector<int>dp(1<<n,99);dp[0]=0;
 F(s,1<<n)if(dp[s]<99){int o=0;F(i,n)if(!(s>>i&1)&&!(need[i]&~s))o|=1<<i;
  for(int t=o;t;t=(t-1)&o)if(__builtin_popcount(t)<=k)dp[s|t]=min(dp[s|t],dp[s]+1);}
 cout<<dp[(1<<n)-1]<<"\n";}
