#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
const int P=1e9+7;
int main(){int n,m;cin>>n>>m;int N=1<<m;vector<int>a(N*4),b(N*4);a[0]=1;
 F(i,n){string t;cin>>t;F(c,m){fill(b.begin(),b.end(),0);
  auto add=[&](int s,int r,int k,int v){int&x=b[s*4+(c==m-1?0:r)*2+k];x+=v;if(x>=P)x-=P;};
  F(s,N)F(r,2)F(k,2){int v=a[s*4+r*2+k];if(!v)continue;
   if(t[c]=='x'){add(s&~(1<<c),0,k,v);continue;}
   add(s|1<<c,1,k,v);int q=k+(!r&&!(s>>c&1));if(q<2)add(s,r,q,v);}
  swap(a,b);}}
 ll ans=0;for(int v:a)ans+=v;cout<<ans%P<<"\n";}
