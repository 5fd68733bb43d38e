#include <bits/stdc++.h>
using namespace std;

int wins[24][24];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> wins[i][j];
    vector<int> dp(1 << n, INT_MAX);
    dp[0] = 0;
    for (int s = 0; s < 1 << n; s++)
        for (int t = 0; t < n; t++) {
            if (s >> t & 1) continue;
            int cost = dp[s];
            for (int r = s; r; r &= r - 1) cost += wins[t][__builtin_ctz(r)];
            dp[s | 1 << t] = min(dp[s | 1 << t], cost);
        }
    cout << dp.back() << "\n";
}
