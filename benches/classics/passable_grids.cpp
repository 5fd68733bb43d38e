#include <bits/stdc++.h>
using namespace std;

const int MOD = 1e9 + 7;

void add(int &a, int b) {
    a += b;
    if (a >= MOD) a -= MOD;
}

int main() {
    int h, w;
    cin >> h >> w;
    vector<int> cur(1 << w), nxt(1 << w);
    cur[1] = 1;
    for (int r = 0; r < h; r++) {
        string row;
        cin >> row;
        for (int c = 0; c < w; c++) {
            fill(nxt.begin(), nxt.end(), 0);
            for (int s = 0; s < 1 << w; s++) {
                if (!cur[s]) continue;
                add(nxt[s & ~(1 << c)], cur[s]);
                if (row[c] == '.') add(nxt[s | (s << 1 & 1 << c)], cur[s]);
            }
            swap(cur, nxt);
        }
    }
    int ans = 0;
    for (int s = 1 << (w - 1); s < 1 << w; s++) add(ans, cur[s]);
    cout << ans << "\n";
}
