#include <bits/stdc++.h>
using namespace std;
using ll = long long;
int main() {
    int n, m; cin >> n >> m;
    vector<string> g(n);
    for (auto &s : g) cin >> s;
    vector<int> p(m + 1, 1);
    for (int i = 1; i <= m; i++) p[i] = p[i - 1] * 3;
    auto fits = [&](int r, int c, int h, int w) {
        if (r + h > n || c + w > m) return false;
        for (int i = r; i < r + h; i++)
            for (int j = c; j < c + w; j++) if (g[i][j] == '#') return false;
        return true;
    };
    // A ring of four layers, as a chip skips up to three cells.
    vector<vector<short>> dp(4, vector<short>(p[m], -1));
    dp[0][0] = 0;
    for (int i = 0; i < n * m; i++) {
        int r = i / m, c = i % m;
        bool tall = fits(r, c, 3, 2), wide = fits(r, c, 2, 3);
        auto go = [&](int d, int s, short v) { short &t = dp[(i + d) & 3][s]; t = max(t, v); };
        auto &cur = dp[i & 3];
        for (int s = 0; s < p[m]; s++) {
            short v = cur[s];
            if (v < 0) continue;
            cur[s] = -1;
            int q = s / p[c];
            go(1, q % 3 ? s - p[c] : s, v);
            if (tall && q % 9 == 0) go(2, s + 8 * p[c], v + 1);
            if (wide && q % 27 == 0) go(3, s + 13 * p[c], v + 1);
        }
    }
    cout << dp[n * m & 3][0] << "\n";
}
