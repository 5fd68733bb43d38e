#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int n,x[16],y[16],p[17];vector<int>memo;
int go(int r,int b,int code){int&m=memo[code];if(m>=0)return m;int f=((1<<n)-1)^r^b,v=0;
 if(!f){F(i,n)if(r>>i&1)F(j,n)if(b>>j&1)v+=abs(x[i]-x[j])+abs(y[i]-y[j]);}
 else if(__builtin_popcount(r)==__builtin_popcount(b)){F(i,n)if(f>>i&1)v=max(v,go(r|1<<i,b,code+p[i]));}
 else{v=INT_MAX;F(i,n)if(f>>i&1)v=min(v,go(r,b|1<<i,code+2*p[i]));}
 return m=v;}
int main(){cin>>n;p[0]=1;F(i,n){cin>>x[i]>>y[i];p[i+1]=p[i]*3;}memo.assign(p[n],-1);cout<<go(0,0,0)<<"\n";}
