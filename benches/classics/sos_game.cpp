#include <bits/stdc++.h>
using namespace std;

int n, p3[16];
vector<pair<int, int>> asEnd[16];  // The other S and the O, as masks.
vector<int> asMiddle[16];          // Both of the S cells.
vector<signed char> memo;

int lead(int s, int o, int code) {
    int empty = ((1 << n) - 1) ^ s ^ o;
    if (!empty) return 0;
    if (memo[code] != -128) return memo[code];
    int best = -127;
    for (; empty; empty &= empty - 1) {
        int i = __builtin_ctz(empty), gain = 0;
        for (auto [end, middle] : asEnd[i]) gain += (s & end) && (o & middle);
        int rest = lead(s | 1 << i, o, code + p3[i]);
        best = max(best, gain ? gain + rest : -rest);
        gain = 0;
        for (int ends : asMiddle[i]) gain += (s & ends) == ends;
        rest = lead(s, o | 1 << i, code + 2 * p3[i]);
        best = max(best, gain ? gain + rest : -rest);
    }
    return memo[code] = best;
}

int main() {
    int h, w, s = 0, o = 0, size = 1;
    cin >> h >> w;
    n = h * w;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        if (x == 1) s |= 1 << i;
        if (x == 2) o |= 1 << i;
        if (x == 0) p3[i] = size, size *= 3;
    }
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++)
            for (auto [dr, dc] : {pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
                if (r - dr < 0 || r + dr >= h || c - abs(dc) < 0 || c + abs(dc) >= w) continue;
                int m = r * w + c, a = m - dr * w - dc, b = m + dr * w + dc;
                asEnd[a].push_back({1 << b, 1 << m});
                asEnd[b].push_back({1 << a, 1 << m});
                asMiddle[m].push_back(1 << a | 1 << b);
            }
    memo.assign(size, -128);
    cout << lead(s, o, 0) << "\n";
}
