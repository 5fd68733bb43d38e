#include <algorithm>
#include <array>
#include <bit>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

// Broken profile over the last 2m+2 cells, with a count for each number of mines.
// A digit is checked when its last neighbour is decided.
int main() {
    const int MOD = 1000000007;
    int n, m, k;
    cin >> n >> m >> k;
    vector<string> g(n);
    for (auto& row : g) cin >> row;
    vector<vector<array<int, 2>>> checks(n * m);
    vector<int> needed(n * m, -1);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (g[r][c] == '?') continue;
            int last = min(r + 1, n - 1) * m + min(c + 1, m - 1), around = 0;
            for (int i = max(r - 1, 0); i <= min(r + 1, n - 1); i++)
                for (int j = max(c - 1, 0); j <= min(c + 1, m - 1); j++) {
                    around |= 1 << (last - i * m - j);
                    needed[i * m + j] = max(needed[i * m + j], last);
                }
            checks[last].push_back({around, g[r][c] - '0'});
        }
    unordered_map<int, vector<int>> cur, nxt;
    cur[0].assign(k + 1, 0);
    cur[0][0] = 1;
    for (int p = 0; p < n * m; p++) {
        int keep = 0;
        for (int d = 0; d < 2 * m + 2 && d <= p; d++)
            if (needed[p - d] > p) keep |= 1 << d;
        nxt.clear();
        for (auto& [s, ways] : cur)
            for (int x = 0; x <= (g[p / m][p % m] == '?'); x++) {
                unsigned t = s << 1 | x;
                bool ok = true;
                for (auto [around, digit] : checks[p]) ok = ok && popcount(t & around) == digit;
                if (!ok) continue;
                auto& to = nxt[t & keep];
                to.resize(k + 1);
                for (int j = 0, top = k - x; j <= top; j++) {
                    int v = to[j + x] + ways[j];
                    to[j + x] = v >= MOD ? v - MOD : v;
                }
            }
        swap(cur, nxt);
    }
    cout << (cur.empty() ? 0 : cur[0][k]) << "\n";
}
