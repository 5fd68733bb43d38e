#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int gain[23][101],tot[23],low[23];
int main(){int n,L;cin>>n>>L;
 F(i,n){string t;cin>>t;int b=0;for(char c:t){b+=c=='('?1:-1;low[i]=min(low[i],b);if(b==low[i])gain[i][-b]++;}tot[i]=b;}
 vector<int>dp(1<<n,-1),dep(1<<n);dp[0]=0;int ans=0;
 F(s,1<<n){if(s)dep[s]=dep[s&(s-1)]+tot[__builtin_ctz(s)];if(dp[s]<0)continue;int b=dep[s];
  F(i,n)if(!(s>>i&1)){int v=dp[s]+(b<=L?gain[i][b]:0);ans=max(ans,v);if(b+low[i]>=0)dp[s|1<<i]=max(dp[s|1<<i],v);}}
 cout<<ans<<"\n";}
