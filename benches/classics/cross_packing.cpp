#include <bits/stdc++.h>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    for (auto &row : g) cin >> row;
    long long cross = 1 | 7LL << (w - 1) | 1LL << 2 * w;
    unordered_map<long long, int> cur, next;
    auto relax = [&](long long s, int v) {
        int &x = next[s];
        x = max(x, v);
    };
    cur[0] = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            bool fits = r + 2 < h && c > 0 && c + 1 < w && g[r][c] == '.' &&
                        g[r + 1].substr(c - 1, 3) == "..." && g[r + 2][c] == '.';
            next.clear();
            for (auto [s, v] : cur) {
                relax(s >> 1, v);
                if (fits && !(s & cross)) relax((s | cross) >> 1, v + 1);
            }
            swap(cur, next);
        }
    cout << cur[0] << "\n";
}
