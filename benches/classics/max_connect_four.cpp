#include <bits/stdc++.h>
using namespace std;
using u64 = unsigned long long;

// Each column takes h + 1 bits, from the bottom up.
int h, w, k;
u64 bottom, board;
vector<u64> through[49];
vector<signed char> memo;

int lead(u64 mine, u64 filled) {
    if (filled == board) return 0;
    signed char &known = memo[mine + filled + bottom];
    if (known != -128) return known;
    int best = -127;
    for (u64 t = (filled + bottom) & board; t; t &= t - 1) {
        u64 disc = t & -t;
        int gain = 0;
        for (u64 line : through[__builtin_ctzll(t)]) gain += (line & ~mine) == disc;
        best = max(best, gain - lead(mine ^ filled, filled | disc));
    }
    return known = best;
}

int main() {
    cin >> h >> w >> k;
    int dr[] = {0, 1, 1, 1}, dc[] = {1, 0, 1, -1};
    for (int c = 0; c < w; c++) {
        bottom |= 1ULL << c * (h + 1);
        for (int r = 0; r < h; r++) {
            board |= 1ULL << (c * (h + 1) + r);
            for (int d = 0; d < 4; d++) {
                int r2 = r + (k - 1) * dr[d], c2 = c + (k - 1) * dc[d];
                if (r2 >= h || c2 < 0 || c2 >= w) continue;
                u64 line = 0;
                for (int i = 0; i < k; i++) line |= 1ULL << ((c + i * dc[d]) * (h + 1) + r + i * dr[d]);
                for (u64 t = line; t; t &= t - 1) through[__builtin_ctzll(t)].push_back(line);
            }
        }
    }
    memo.assign(1ULL << w * (h + 1), -128);
    cout << lead(0, 0) << "\n";
}
