#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int main(){int n;cin>>n;vector<string>g(n);for(auto&r:g)cin>>r;
 vector<ll>dp((size_t)n<<n);F(v,n)dp[(size_t)(1<<v)*n+v]=1;ll ans=0;
 for(int s=1;s<1<<n;s++){int f=__builtin_ctz(s);
  F(u,n){ll w=dp[(size_t)s*n+u];if(!w)continue;
   if(__builtin_popcount(s)>=3&&g[u][f]=='1')ans+=w;
   for(int v=f+1;v<n;v++)if(!(s>>v&1)&&g[u][v]=='1')dp[(size_t)(s|1<<v)*n+v]+=w;}}
 cout<<ans/2<<"\n";}
