#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int main(){int h,w;cin>>h>>w;int n=h*w,s0=0;F(r,h){string t;cin>>t;F(c,w)if(t[c]=='b')s0|=1<<(r*w+c);}
 vector<int>x(n);F(i,n)F(j,n)if(abs(i/w-j/w)+abs(i%w-j%w)<=1)x[i]|=1<<j;
 vector<signed char>d(1<<n,-1);queue<int>q;q.push(s0);d[s0]=0;
 while(!q.empty()){int s=q.front();q.pop();if(!s||s==(1<<n)-1){cout<<(int)d[s]<<"\n";return 0;}
  F(i,n){int t=s^x[i];if(d[t]<0){d[t]=d[s]+1;q.push(t);}}}
 cout<<"-1\n";}
