#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
const ll P=998244353;
int main(){int n,x;cin>>n>>x;int w=2*x-1,N=1<<(w-1);vector a(n+2,vector<ll>(N)),b=a;a[0][0]=1;
 F(i,n){for(auto&r:b)fill(r.begin(),r.end(),0);
  F(c,i+1)F(s,N){ll v=a[c][s]%P;if(!v)continue;b[c][s>>1]+=v;
   F(j,w){int q=i+j-(x-1);if(q>=0&&q<n&&!(s>>j&1))b[c+1][(s|1<<j)>>1]+=v;}}
  swap(a,b);}
 vector<ll>f(n+1,1);F(i,n)f[i+1]=f[i]*(i+1)%P;ll ans=0;
 F(c,n+1)F(s,N){ll v=a[c][s]%P*f[n-c]%P;ans=(ans+(c&1?P-v:v))%P;}
 cout<<ans<<"\n";}
