#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, p[16][16];
    cin >> n >> m;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> p[i][j];
    vector<vector<long long>> dp(1 << n, vector<long long>(m + 1));
    dp[0][0] = 1;
    for (int s = 0; s < 1 << n; s++) {
        int pos = __builtin_popcount(s);
        for (int i = 0; i < n; i++) {
            if (s >> i & 1) continue;
            auto &from = dp[s], &to = dp[s | 1 << i];
            int add = p[i][pos];
            for (int t = 0; t <= m; t++) to[min(m, t + add)] += from[t];
        }
    }
    cout << dp.back()[m] << "\n";
}
