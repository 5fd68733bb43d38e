#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
const int P=1e9+7;
int main(){int n,m,k;cin>>n>>m>>k;int N=1<<m;ll ans=0;
 F(f,N)if(__builtin_popcount(f)<=k){vector<int>a(N),b(N);a[f]=1;
  F(i,n){F(s,N)b[s]=__builtin_popcount(s)<=k?(a[s>>1]+a[s>>1|N>>1])%P:0;swap(a,b);}
  ans+=a[f];}
 cout<<ans%P<<"\n";}
