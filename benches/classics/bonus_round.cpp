#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int main(){int k,n;cin>>k>>n;vector<int>p(n),need(n);F(i,n){string t;cin>>p[i]>>t;F(j,n)if(t[j]=='1')need[i]|=1<<j;}
 vector<double>a(1<<n),b(1<<n);
 F(r,k){F(s,1<<n){double x=0;F(i,n)x+=need[i]&~s?a[s]:max(a[s],a[s|1<<i]+p[i]);b[s]=x/n;}swap(a,b);}
 printf("%.9f\n",a[0]);}
