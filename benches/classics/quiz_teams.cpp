#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, x[26], y[26];
    cin >> n;
    for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
    const int INF = 1e9;
    int all = (1 << n) - 1;
    vector<int> dp(1 << n, INF);
    dp[0] = 0;
    for (int s = 0; s < all; s++) {
        if (dp[s] == INF) continue;
        int i = __builtin_ctz(~s);
        for (int j = i + 1; j < n; j++) {
            if (s >> j & 1) continue;
            int t = s | 1 << i | 1 << j;
            dp[t] = min(dp[t], dp[s] + abs(x[i] - x[j]) + abs(y[i] - y[j]));
        }
    }
    cout << dp[all] << "\n";
}
