#include <bits/stdc++.h>
using namespace std;

vector<long long> dp[1 << 15][15];

int main() {
    int n;
    cin >> n;
    vector<string> g(n);
    for (auto &row : g) cin >> row;
    for (int i = 0; i < n; i++) dp[1 << i][i] = {1};
    int all = (1 << n) - 1;
    for (int s = 1; s < all; s++) {
        int len = 1 << (__builtin_popcount(s) - 1);
        for (int a = 0; a < n; a++) {
            if (!(s >> a & 1)) continue;
            auto from = move(dp[s][a]);
            for (int b = 0; b < n; b++) {
                if (s >> b & 1) continue;
                auto &to = dp[s | 1 << b][b];
                to.resize(2 * len);
                int shift = g[a][b] == '1' ? len : 0;
                for (int p = 0; p < len; p++) to[p + shift] += from[p];
            }
        }
    }
    for (int p = 0; p < 1 << (n - 1); p++) {
        long long total = 0;
        for (int a = 0; a < n; a++) total += dp[all][a][p];
        printf(p ? " %lld" : "%lld", total);
    }
    puts("");
}
