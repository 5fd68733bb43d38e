#include <bits/stdc++.h>
using namespace std;
using u64 = unsigned long long;

const int MOD = 1000000007;

// Three bits for each column, then three for each ship length.
int get(u64 s, int i) { return s >> 3 * i & 7; }
u64 atLeast(u64 s, int i, int v) { return s + ((u64)max(v - get(s, i), 0) << 3 * i); }

int main() {
    int h, w, k;
    cin >> h >> w >> k;
    u64 start = 0;
    for (int i = 0; i < k; i++) {
        u64 x;
        cin >> x;
        start |= x << 3 * (w + i);
    }
    vector<string> g(h);
    for (auto &row : g) cin >> row;
    unordered_map<u64, int> cur{{start, 1}}, nxt;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            nxt.clear();
            for (auto [s, v] : cur) {
                auto add = [&](u64 t) {
                    int &x = nxt[t];
                    x += v;
                    if (x >= MOD) x -= MOD;
                };
                if (get(s, c)) {
                    add(s - (1ULL << 3 * c));
                    continue;
                }
                add(s);
                if (g[r][c] == '#') continue;
                for (int len = 1; len <= k && c + len <= w; len++) {
                    if (get(s, c + len - 1) || g[r][c + len - 1] == '#') break;
                    if (!get(s, w + len - 1)) continue;
                    u64 t = s - (1ULL << 3 * (w + len - 1));
                    for (int j = max(c - 1, 0); j <= min(c + len, w - 1); j++) t = atLeast(t, j, j <= c ? 1 : 2);
                    add(t);
                }
                for (int len = 2; len <= k && r + len <= h; len++) {
                    if (g[r + len - 1][c] == '#') break;
                    if (!get(s, w + len - 1)) continue;
                    u64 t = s - (1ULL << 3 * (w + len - 1));
                    for (int j = max(c - 1, 0); j <= min(c + 1, w - 1); j++) t = atLeast(t, j, len + (j > c));
                    add(t);
                }
            }
            swap(cur, nxt);
        }
    long long total = 0;
    for (auto [s, v] : cur)
        if (s >> 3 * w == 0) total += v;
    cout << total % MOD << "\n";
}
