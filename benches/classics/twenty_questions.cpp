#include <bits/stdc++.h>
using namespace std;
using ll=long long;
#define F(i,n) for(int i=0;i<(n);i++)
int m,n;vector<int>o;vector<signed char>memo;
int go(int s,int a){auto&r=memo[s<<m|a];if(r>=0)return r;int c=0;for(int x:o)c+=(x&s)==a;if(c<=1)return r=0;
 int best=99;F(i,m)if(!(s>>i&1))best=min(best,1+max(go(s|1<<i,a),go(s|1<<i,a|1<<i)));return r=best;}
int main(){cin>>m>>n;o.resize(n);F(i,n){string t;cin>>t;F(j,m)if(t[j]=='1')o[i]|=1<<j;}memo.assign(1<<2*m,-1);cout<<go(0,0)<<"\n";}
