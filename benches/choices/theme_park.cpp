#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

#include "state_table.h"
using namespace std;
using u64 = uint64_t;

int combine(int a, int b) { return max(a, b); }
using Table = StateTable<combine>;

// Plug DP with brackets: 1 opens and 2 closes.
int main() {
    int n, m, best = -2000000000;
    cin >> n >> m;
    Table cur, nxt;
    cur.add(0, 0);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int score;
            cin >> score;
            nxt.clear();
            for (size_t i = 0; i < cur.key.size(); i++) {
                u64 s = c ? cur.key[i] : cur.key[i] << 2;
                int left = s >> 2 * c & 3, up = s >> (2 * c + 2) & 3, v = cur.value[i] + score;
                u64 rest = s & ~(15ull << 2 * c);
                auto partner = [&](int j, int step) {
                    for (int depth = 0;; j += step) {
                        int p = s >> 2 * j & 3;
                        depth += (p == 1) - (p == 2);
                        if (!depth) return j;
                    }
                };
                if (!left && !up) {
                    nxt.add(rest, cur.value[i]);
                    if (r + 1 < n && c + 1 < m) nxt.add(rest | 9ull << 2 * c, v);
                } else if (!left || !up) {
                    u64 p = left + up;
                    if (r + 1 < n) nxt.add(rest | p << 2 * c, v);
                    if (c + 1 < m) nxt.add(rest | p << (2 * c + 2), v);
                } else if (left == 1 && up == 1) nxt.add(rest ^ 3ull << 2 * partner(c + 1, 1), v);
                else if (left == 2 && up == 2) nxt.add(rest ^ 3ull << 2 * partner(c, -1), v);
                else if (left == 2) nxt.add(rest, v);
                else if (!rest) best = max(best, v);
            }
            swap(cur, nxt);
        }
    cout << best << "\n";
}
