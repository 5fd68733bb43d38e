#include <bits/stdc++.h>
using namespace std;

const int MOD = 998244353;

void add(int &a, int b) {
    a += b;
    if (a >= MOD) a -= MOD;
}

int main() {
    int h, w, b;
    cin >> h >> w >> b;
    vector<vector<int>> dp(b + 1, vector<int>(1 << w)), nx = dp;
    dp[0][0] = 1;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            for (auto &row : nx) fill(row.begin(), row.end(), 0);
            for (int k = 0; k <= b; k++)
                for (int s = 0; s < 1 << w; s++) {
                    int v = dp[k][s];
                    if (!v) continue;
                    if (s & 1) {
                        add(nx[k][s >> 1], v);
                        continue;
                    }
                    if (k < b) add(nx[k + 1][s >> 1], v);
                    if (r < h - 1) add(nx[k][s >> 1 | 1 << (w - 1)], v);
                    if (c < w - 1 && !(s & 2)) add(nx[k][s >> 1 | 1], v);
                }
            swap(dp, nx);
        }
    cout << dp[b][0] << "\n";
}
