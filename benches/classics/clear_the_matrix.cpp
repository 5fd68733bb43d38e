#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
const int INF=1e9;int sq[5][4];
int main(){int n,p[4];cin>>n;F(i,4)cin>>p[i];vector<int>col(n+5);F(i,n){string t;cin>>t;F(j,4)if(t[j]=='*')col[i]|=1<<j;}
 for(int k=1;k<=4;k++)F(r,5-k)F(c,k)F(i,k)sq[k][r]|=1<<(4*c+r+i);
 vector<int>a(1<<16,INF),b=a;a[col[0]|col[1]<<4|col[2]<<8|col[3]<<12]=0;
 F(i,n){fill(b.begin(),b.end(),INF);
  for(int s=65535;s>=0;s--){int v=a[s];if(v==INF)continue;
   for(int k=1;k<=4&&i+k<=n;k++)F(r,5-k){int&x=a[s&~sq[k][r]];x=min(x,v+p[k-1]);}
   if(!(s&15)){int&x=b[s>>4|col[i+4]<<12];x=min(x,v);}}
  swap(a,b);}
 cout<<a[0]<<"\n";}
