#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
ll dp[1<<19][100];
int main(){int n,m;cin>>n>>m;vector<int>d(n);for(auto&x:d)cin>>x;dp[0][0]=1;
 F(s,1<<n){int tried=0;
  F(i,n){if(s>>i&1||tried>>d[i]&1||(!s&&!d[i]))continue;tried|=1<<d[i];
   F(r,m)dp[s|1<<i][(r*10+d[i])%m]+=dp[s][r];}}
 cout<<dp[(1<<n)-1][0]<<"\n";}
