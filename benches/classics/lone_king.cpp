#include <bits/stdc++.h>
using namespace std;

int on[400];
vector<pair<int, int>> threats[400];  // The attacker's bit, and the pieces that would block it.

int main() {
    int h, w, kr, kc, k;
    cin >> h >> w >> kr >> kc >> k;
    vector<array<int, 3>> pieces(k);
    for (int i = 0; i < k; i++) {
        auto &[kind, r, c] = pieces[i];
        cin >> kind >> r >> c;
        on[r * w + c] = 1 << i;
    }
    auto inside = [&](int r, int c) { return r >= 0 && r < h && c >= 0 && c < w; };
    for (int i = 0; i < k; i++) {
        auto [kind, r0, c0] = pieces[i];
        for (int dr = -2; dr <= 2; dr++)
            for (int dc = -2; dc <= 2; dc++) {
                int length = dr * dr + dc * dc;
                if (length != (kind == 0 ? 5 : kind == 1 ? 2 : 1)) continue;
                int between = 0;
                for (int r = r0 + dr, c = c0 + dc; inside(r, c); r += dr, c += dc) {
                    threats[r * w + c].push_back({1 << i, between});
                    between |= on[r * w + c];
                    if (kind == 0) break;
                }
            }
    }
    if (!k) return puts("0"), 0;
    int cells = h * w;
    vector<bool> seen((size_t)cells << k);
    vector<pair<int, int>> level{{(1 << k) - 1, kr * w + kc}};
    for (int moves = 1; !level.empty(); moves++) {
        vector<pair<int, int>> next;
        for (auto [alive, at] : level) {
            int row = at / w, col = at % w;
            for (int r = max(row - 1, 0); r < min(row + 2, h); r++)
                for (int c = max(col - 1, 0); c < min(col + 2, w); c++) {
                    int to = r * w + c, left = alive & ~on[to];
                    size_t id = (size_t)left * cells + to;
                    if (to == at || seen[id]) continue;
                    seen[id] = true;
                    bool safe = true;
                    for (auto [who, between] : threats[to])
                        if (left & who && !(left & between)) safe = false;
                    if (!safe) continue;
                    if (!left) return printf("%d\n", moves), 0;
                    next.push_back({left, to});
                }
        }
        level.swap(next);
    }
    puts("-1");
}
