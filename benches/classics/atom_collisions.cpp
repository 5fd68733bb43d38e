#include <bits/stdc++.h>
using namespace std;

int power[24][24];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> power[i][j];
    vector<int> dp(1 << n, 0);
    for (int s = 0; s < 1 << n; s++)
        for (int j = 0; j < n; j++) {
            if (s >> j & 1) continue;
            int best = 0;
            for (int i = 0; i < n; i++)
                if (i != j && !(s >> i & 1)) best = max(best, power[i][j]);
            dp[s | 1 << j] = max(dp[s | 1 << j], dp[s] + best);
        }
    int ans = 0;
    for (int i = 0; i < n; i++) ans = max(ans, dp[((1 << n) - 1) ^ 1 << i]);
    cout << ans << "\n";
}
