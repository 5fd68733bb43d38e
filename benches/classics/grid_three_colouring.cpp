#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
const int P=998244353;
int main(){int h,w;cin>>h>>w;unordered_map<int,int>a,b;a[0]=1;
 F(r,h)F(c,w){int g;cin>>g;b.clear();
  for(auto[s,x]:a){int up=s>>2*c&3,lf=c?s>>(2*c-2)&3:0;
   for(int v=1;v<=3;v++)if((!g||g==v)&&v!=up&&v!=lf){int&y=b[s^(up^v)<<2*c];y=(y+x)%P;}}
  swap(a,b);}
 ll ans=0;for(auto[s,x]:a)ans+=x;cout<<ans%P<<"\n";}
