#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    for (auto &row : g) cin >> row;
    vector<int> cur(2 << w), nxt(2 << w);
    cur[0] = 1;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            bool canLeft = c > 0 && g[r][c] == '.' && g[r][c - 1] == '.';
            bool canUp = r > 0 && g[r][c] == '.' && g[r - 1][c] == '.';
            fill(nxt.begin(), nxt.end(), 0);
            for (int s = 0; s < 1 << w; s++)
                for (int rose = 0; rose < 2; rose++) {
                    int v = cur[s * 2 + rose];
                    if (!v) continue;
                    int side = s >> c & 1, rest = s & ~(1 << c);
                    auto add = [&](int left, int up) {
                        int &x = nxt[(rest | left << c) * 2 + up];
                        x += v;
                        if (x >= MOD) x -= MOD;
                    };
                    if (side && rose) {
                        if (canLeft && canUp) add(1, 1);
                        continue;
                    }
                    add(0, 0);
                    if (canLeft && !rose) add(1, 0);
                    if (canUp && !side) add(0, 1);
                }
            swap(cur, nxt);
        }
    cout << accumulate(cur.begin(), cur.end(), 0LL) % MOD << "\n";
}
