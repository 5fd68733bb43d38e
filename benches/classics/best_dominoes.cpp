#include <bits/stdc++.h>
using namespace std;

int a[100][14];

int main() {
    int h, w, k;
    cin >> h >> w >> k;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) cin >> a[r][c];
    const int NONE = -1e9;
    vector<vector<int>> cur(k + 1, vector<int>(1 << w, NONE)), next = cur;
    auto relax = [](int &x, int v) { x = max(x, v); };
    cur[0][0] = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            for (auto &row : next) fill(row.begin(), row.end(), NONE);
            for (int j = 0; j <= k; j++)
                for (int s = 0; s < 1 << w; s++) {
                    int v = cur[j][s];
                    if (v == NONE) continue;
                    relax(next[j][s & ~(1 << c)], v);
                    if (j == k || s >> c & 1) continue;
                    if (r + 1 < h) relax(next[j + 1][s | 1 << c], v + a[r][c] + a[r + 1][c]);
                    if (c + 1 < w && !(s >> (c + 1) & 1))
                        relax(next[j + 1][s | 2 << c], v + a[r][c] + a[r][c + 1]);
                }
            swap(cur, next);
        }
    if (cur[k][0] == NONE) cout << "none\n";
    else cout << cur[k][0] << "\n";
}
