#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
const int P=1e9+7;bool known[9][256];int hit[256];
int main(){int n,L;cin>>n>>L;F(i,n){int l,v=0;string t;cin>>l>>t;F(j,l)v|=(t[j]-'0')<<j;known[l][v]=1;}
 F(s,256)F(j,8)if(known[j+1][s>>(7-j)])hit[s]|=1<<j;
 vector<int>a(1<<16),b(1<<16);a[1]=1;
 F(i,L){fill(b.begin(),b.end(),0);
  F(s,256)F(m,256){int v=a[s<<8|m];if(!v)continue;
   F(c,2){int t=s>>1|c<<7,u=(m<<1&255)|((hit[t]&m)!=0);int&r=b[t<<8|u];r=(r+v)%P;}}
  swap(a,b);}
 ll ans=0;F(s,1<<16)if(s&1)ans+=a[s];cout<<ans%P<<"\n";}
