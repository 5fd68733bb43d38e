#include <bits/stdc++.h>
using namespace std;
using ll = long long;
int dist[21][21];
int main() {
    int side, n; cin >> side >> n;
    vector<int> X(n + 1), Y(n + 1);
    for (int i = 0; i <= n; i++) cin >> X[i] >> Y[i];
    for (int i = 0; i <= n; i++) {
        vector<vector<int>> d(side, vector<int>(side, -1));
        queue<pair<int, int>> q;
        d[X[i]][Y[i]] = 0; q.push({X[i], Y[i]});
        while (!q.empty()) {
            auto [x, y] = q.front(); q.pop();
            for (int a = -2; a <= 2; a++) for (int b = -2; b <= 2; b++) {
                int u = x + a, v = y + b;
                if (abs(a * b) != 2 || u < 0 || v < 0 || u >= side || v >= side || d[u][v] >= 0) continue;
                d[u][v] = d[x][y] + 1; q.push({u, v});
            }
        }
        for (int p = 0; p < n; p++) dist[i][p] = d[X[p]][Y[p]];
    }
    int all = (1 << n) - 1;
    vector<array<int, 21>> dp(1 << n);
    for (int s = all - 1; s >= 0; s--) {
        bool first = __builtin_popcount(s) % 2 == 0;
        for (int i = 0; i <= n; i++) {
            if (s && !(s >> i & 1)) continue;
            int best = first ? 0 : INT_MAX;
            for (int r = all ^ s; r; r &= r - 1) {
                int p = __builtin_ctz(r), v = dist[i][p] + dp[s | 1 << p][p];
                best = first ? max(best, v) : min(best, v);
            }
            dp[s][i] = best;
        }
    }
    cout << dp[0][n] << "\n";
}
