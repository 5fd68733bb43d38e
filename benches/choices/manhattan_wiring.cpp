#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

#include "state_table.h"
using namespace std;
using u64 = uint64_t;

int combine(int a, int b) { return min(a, b); }
using Table = StateTable<combine>;

// Plug DP: a plug is 0, or the number of its wire. A stray loop never pays.
int main() {
    int n, m;
    cin >> n >> m;
    Table cur, nxt;
    cur.add(0, 0);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int cell;
            cin >> cell;
            nxt.clear();
            for (size_t i = 0; i < cur.key.size(); i++) {
                u64 s = c ? cur.key[i] : cur.key[i] << 2;
                int left = s >> 2 * c & 3, up = s >> (2 * c + 2) & 3;
                u64 rest = s & ~(15ull << 2 * c);
                auto put = [&](u64 down, u64 right) {
                    if ((down && r == n - 1) || (right && c == m - 1)) return;
                    nxt.add(rest | down << 2 * c | right << (2 * c + 2), cur.value[i] + !!down + !!right);
                };
                if (cell == 1) {
                    if (!left && !up) put(0, 0);
                } else if (cell) {
                    if (!left && !up) put(cell, 0), put(0, cell);
                    else if (left + up == cell) put(0, 0);
                } else if (!left && !up) put(0, 0), put(2, 2), put(3, 3);
                else if (!left || !up) put(left + up, 0), put(0, left + up);
                else if (left == up) put(0, 0);
            }
            swap(cur, nxt);
        }
    cout << (cur.key.empty() ? 0 : cur.value[0]) << "\n";
}
