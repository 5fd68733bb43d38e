#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
// base 3 digits: 0 nothing, 1 next cell covered, 2 latest cell bare
const int INF=1e9;
int main(){int n,m;cin>>n>>m;vector<string>g(n);for(auto&r:g)cin>>r;
 auto fr=[&](int r,int c){return r<n&&c<m&&g[r][c]=='.';};
 vector<int>p(m+1,1);F(i,m)p[i+1]=p[i]*3;int N=p[m];vector<int>a(N,INF),b(N);a[0]=0;
 auto go=[&](int t,int v){b[t]=min(b[t],v);};
 F(r,n)F(c,m){fill(b.begin(),b.end(),INF);
  F(s,N){int v=a[s];if(v==INF)continue;int d=s/p[c]%3,z=s-d*p[c];
   if(!fr(r,c)||d==1){go(z,v);continue;}
   if(d!=2&&(!c||s/p[c-1]%3!=2))go(z+2*p[c],v);
   if(fr(r+1,c))go(z+p[c],v+1);
   if(fr(r,c+1)){int e=s/p[c+1]%3;if(e!=1)go(z+(1-e)*p[c+1],v+1);}}
  swap(a,b);}
 cout<<*min_element(a.begin(),a.end())<<"\n";}
