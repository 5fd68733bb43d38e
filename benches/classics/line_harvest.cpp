#include <bits/stdc++.h>
using namespace std;

int a[13][13], row_sum[1 << 13][13], col_sum[1 << 13][13];

int main() {
    int h, w;
    cin >> h >> w;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) cin >> a[r][c];
    for (int s = 1; s < 1 << w; s++)
        for (int r = 0; r < h; r++) row_sum[s][r] = row_sum[s & (s - 1)][r] + a[r][__builtin_ctz(s)];
    for (int s = 1; s < 1 << h; s++)
        for (int c = 0; c < w; c++) col_sum[s][c] = col_sum[s & (s - 1)][c] + a[__builtin_ctz(s)][c];
    vector<int> lead(1 << (h + w));
    for (int rows = 1; rows < 1 << h; rows++)
        for (int cols = 1; cols < 1 << w; cols++) {
            int s = rows << w | cols, best = INT_MIN;
            for (int t = rows; t; t &= t - 1) {
                int r = __builtin_ctz(t);
                best = max(best, row_sum[cols][r] - lead[s ^ 1 << (r + w)]);
            }
            for (int t = cols; t; t &= t - 1) {
                int c = __builtin_ctz(t);
                best = max(best, col_sum[rows][c] - lead[s ^ 1 << c]);
            }
            lead[s] = best;
        }
    cout << lead.back() << "\n";
}
