#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;
using ll = long long;
using u64 = unsigned long long;

// Broken profile. Each column's run, and the row's run in slot m, is idle (0), has its bulb (1),
// or is owed one (2). A dark cell puts the debt on its column, unless its row's run is promised a bulb.
const int P = 1000000007;
int main() {
    int n, m;
    cin >> n >> m;
    vector<string> room(n);
    for (auto& r : room) cin >> r;
    auto wall = [&](int r, int c) { return r >= n || c < 0 || c >= m || room[r][c] == '#'; };
    unordered_map<u64, int> cur{{0, 1}}, nxt;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (wall(r, c)) continue;
            bool starts = wall(r, c - 1), row_ends = wall(r, c + 1), column_ends = wall(r + 1, c);
            nxt.clear();
            for (auto [s, ways] : cur) {
                u64 rest = s & ~(3ULL << 2 * c) & ~(3ULL << 2 * m);
                auto add = [&](u64 column, u64 row) {
                    if ((row_ends && row == 2) || (column_ends && column == 2)) return;
                    int& x = nxt[rest | (column_ends ? 0 : column) << 2 * c | (row_ends ? 0 : row) << 2 * m];
                    x = (x + ways) % P;
                };
                int column = s >> 2 * c & 3;
                auto go = [&](int row) {
                    add(!column && !row ? 2 : column, row);
                    if (row == 2 && column != 1) add(1, 1);
                };
                go(s >> 2 * m & 3);
                if (starts) go(2);
            }
            swap(cur, nxt);
        }
    cout << cur[0] << "\n";
}
