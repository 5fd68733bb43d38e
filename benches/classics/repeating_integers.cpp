#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, m; cin >> n >> m;
    vector<int> stock(n), want(m), need(1 << m);
    for (int &x : stock) cin >> x;
    for (int &x : want) cin >> x;
    for (int s = 1; s < 1 << m; s++) need[s] = need[s & (s - 1)] + want[__builtin_ctz(s)];
    vector<char> dp(1 << m);
    dp[0] = 1;
    for (int c : stock)
        for (int s = (1 << m) - 1; s; s--)
            for (int g = s; g && !dp[s]; g = (g - 1) & s)
                if (need[g] <= c && dp[s ^ g]) dp[s] = 1;
    puts(dp.back() ? "true" : "false");
}
