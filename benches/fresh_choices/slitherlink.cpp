#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;
using ll = long long;
using u64 = unsigned long long;

// Plug DP over the corners with brackets. Bits 0..29 hold the plugs, bits 30..59 the sides
// used so far of each column's open clue, and bit 60 tells that the loop is closed.
const int P = 1000000007;
int get(u64 s, int i) { return s >> 2 * i & 3; }
u64 put(u64 s, int i, u64 v) { return (s & ~(3ULL << 2 * i)) | v << 2 * i; }
int main() {
    int n, m;
    cin >> n >> m;
    vector<string> g(n);
    for (auto& r : g) cin >> r;
    auto clue = [&](int r, int c) { return r < 0 || c < 0 || r >= n || c >= m || g[r][c] == '.' ? -1 : g[r][c] - '0'; };
    const u64 DONE = 1ULL << 60, PLUGS = (1ULL << 30) - 1;
    unordered_map<u64, int> cur{{0, 1}}, nxt;
    for (int r = 0; r <= n; r++)
        for (int c = 0; c <= m; c++) {
            nxt.clear();
            int above = clue(r - 1, c), here = clue(r, c), left = clue(r, c - 1);
            for (auto [s, ways] : cur) {
                auto add = [&](u64 t, int down, int right) {
                    if ((down && r == n) || (right && c == m)) return;
                    t = put(put(t, c, down), c + 1, right);
                    int d = down > 0, e = right > 0;
                    if (above >= 0 && get(t, 15 + c) + e != above) return;
                    if (here >= 0 && d + e > here) return;
                    t = put(t, 15 + c, here >= 0 ? d + e : 0);
                    if (left >= 0) {
                        int k = get(t, 14 + c) + d;
                        if (k > left || k + 1 < left) return;
                        t = put(t, 14 + c, k);
                    }
                    if (c == m) t = (t & ~PLUGS) | (t & PLUGS) << 2;
                    int& x = nxt[t];
                    x = (x + ways) % P;
                };
                auto match = [&](int i, int step) {
                    for (int depth = 0;; i += step) {
                        int x = get(s, i);
                        depth += (x == 1) - (x == 2);
                        if (!depth) return i;
                    }
                };
                int a = get(s, c), b = get(s, c + 1);
                if (!a && !b) {
                    add(s, 0, 0);
                    if (!(s & DONE)) add(s, 1, 2);
                } else if (!a || !b) {
                    add(s, a + b, 0);
                    add(s, 0, a + b);
                } else if (a == 1 && b == 1) add(put(s, match(c + 1, 1), 1), 0, 0);
                else if (a == 2 && b == 2) add(put(s, match(c, -1), 2), 0, 0);
                else if (a == 2) add(s, 0, 0);
                else if (!(put(put(s, c, 0), c + 1, 0) & PLUGS)) add(s | DONE, 0, 0);
            }
            swap(cur, nxt);
        }
    cout << cur[DONE] << "\n";
}
