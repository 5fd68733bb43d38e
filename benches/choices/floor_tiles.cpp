#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// Broken profile: bit k says whether the cell k places ahead is covered.
int main() {
    const int MOD = 1000000007;
    int n, m;
    cin >> n >> m;
    vector<string> g(n);
    for (auto& row : g) cin >> row;
    const vector<vector<array<int, 2>>> shapes = {
        {{0, 1}}, {{1, 0}}, {{0, 1}, {1, 0}}, {{0, 1}, {1, 1}}, {{1, 0}, {1, 1}}, {{1, -1}, {1, 0}}};
    vector<int> cur(2 << m), nxt(2 << m);
    cur[0] = 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            vector<int> tiles;
            for (auto& shape : shapes) {
                int t = 1;
                bool ok = true;
                for (auto [dr, dc] : shape) {
                    ok = ok && r + dr < n && c + dc >= 0 && c + dc < m && g[r + dr][c + dc] == '.';
                    t |= 1 << (dr * m + dc);
                }
                if (ok) tiles.push_back(t);
            }
            fill(nxt.begin(), nxt.end(), 0);
            bool pillar = g[r][c] == '#';
            for (int s = 0; s < 2 << m; s++) {
                int v = cur[s];
                if (!v) continue;
                auto add = [&](int t) {
                    if ((nxt[t] += v) >= MOD) nxt[t] -= MOD;
                };
                if (pillar || s & 1) add(s >> 1);
                else
                    for (int t : tiles)
                        if (!(s & t)) add((s | t) >> 1);
            }
            swap(cur, nxt);
        }
    cout << cur[0] << "\n";
}
