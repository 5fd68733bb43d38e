#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
// base 3 digits: 0 covered, 1 chosen, 2 needy
int main(){int n,m;cin>>n>>m;vector<int>p(m+1,1);F(i,m)p[i+1]=p[i]*3;int N=p[m];vector<int>a(N,-1),b(N);a[0]=0;
 F(r,n)F(c,m){fill(b.begin(),b.end(),-1);
  F(s,N){int v=a[s];if(v<0)continue;int up=s/p[c]%3,lf=c?s/p[c-1]%3:0,z=s-up*p[c];
   int t=z+p[c]-(lf==2?2*p[c-1]:0);b[t]=max(b[t],v);
   if(up!=2){t=z+(up==1||lf==1?0:2*p[c]);b[t]=max(b[t],v+1);}}
  swap(a,b);}
 int ans=0;F(s,N){bool ok=1;F(c,m)if(s/p[c]%3==2)ok=0;if(ok)ans=max(ans,a[s]);}cout<<ans<<"\n";}
