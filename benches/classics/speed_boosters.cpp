#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, m;
    cin >> n >> m;
    int k = n + m;
    vector<vector<double>> d(k + 1, vector<double>(k + 1));
    for (auto &row : d)
        for (auto &x : row) cin >> x;
    vector<double> dp((size_t)k << k, 1e18);
    for (int i = 0; i < k; i++) dp[((size_t)k << i) + i] = d[k][i];
    double best = 1e18;
    int towns = (1 << n) - 1;
    for (int s = 1; s < 1 << k; s++) {
        double pace = 1.0 / (1 << __builtin_popcount(s >> n));
        for (int i = 0; i < k; i++) {
            if (!(s >> i & 1)) continue;
            double cur = dp[(size_t)s * k + i];
            if ((s & towns) == towns) best = min(best, cur + d[i][k] * pace);
            for (int j = 0; j < k; j++) {
                if (s >> j & 1) continue;
                double &to = dp[(size_t)(s | 1 << j) * k + j];
                to = min(to, cur + d[i][j] * pace);
            }
        }
    }
    printf("%.9f\n", best);
}
