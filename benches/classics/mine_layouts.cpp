#include <bits/stdc++.h>
using namespace std;

int main() {
    const int MOD = 1e9 + 7;
    int h, w;
    cin >> h >> w;
    vector<int> clue(h * w);
    // For each cell, the clues that it completes: neighbour mask and mine count.
    vector<vector<pair<int, int>>> checks(h * w);
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            cin >> clue[r * w + c];
            if (clue[r * w + c] < 0) continue;
            int y1 = min(r + 1, h - 1), x1 = min(c + 1, w - 1), at = y1 * w + x1, m = 0;
            for (int y = max(r - 1, 0); y <= y1; y++)
                for (int x = max(c - 1, 0); x <= x1; x++) m |= 1 << (at - y * w - x);
            checks[at].push_back({m, clue[r * w + c]});
        }
    int size = 1 << (2 * w + 2);
    vector<int> cur(size), nxt(size);
    cur[0] = 1;
    for (int at = 0; at < h * w; at++) {
        fill(nxt.begin(), nxt.end(), 0);
        for (int s = 0; s < size; s++) {
            if (!cur[s]) continue;
            for (int m = 0; m <= (clue[at] < 0); m++) {
                int seen = s << 1 | m;
                bool ok = true;
                for (auto [around, want] : checks[at]) ok &= __builtin_popcount(seen & around) == want;
                if (!ok) continue;
                int &t = nxt[seen & (size - 1)];
                t += cur[s];
                if (t >= MOD) t -= MOD;
            }
        }
        swap(cur, nxt);
    }
    cout << accumulate(cur.begin(), cur.end(), 0LL) % MOD << "\n";
}
