#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, health[24], damage[24][24];
    cin >> n;
    for (int i = 0; i < n; i++) cin >> health[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> damage[i][j];
    int all = (1 << n) - 1;
    vector<int> dp(1 << n, INT_MAX);
    dp[0] = 0;
    for (int s = 0; s < all; s++)
        for (int r = all ^ s; r; r &= r - 1) {
            int j = __builtin_ctz(r), d = 1;
            for (int q = s; q; q &= q - 1) d = max(d, damage[__builtin_ctz(q)][j]);
            dp[s | 1 << j] = min(dp[s | 1 << j], dp[s] + (health[j] + d - 1) / d);
        }
    cout << dp[all] << "\n";
}
