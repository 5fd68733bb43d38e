#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;
void add(int &a, int b) {
    a += b;
    if (a >= MOD) a -= MOD;
}
int main() {
    int h, w, k;
    cin >> h >> w >> k;
    // Bit w of a mask says that the row is attacked.
    int R = 1 << w, K = k + 1;
    vector<int> dp(2 * R * K), next(dp.size());
    dp[0] = 1;
    for (int r = 0; r < h; r++) {
        string line;
        cin >> line;
        for (int c = 0; c < w; c++) {
            fill(next.begin(), next.end(), 0);
            int keep = c == w - 1 ? R - 1 : 2 * R - 1, both = R | 1 << c;
            bool wall = line[c] == '#';
            for (int s = 0; s < 2 * R; s++) {
                int t = (wall ? s & ~both : s) & keep;
                for (int j = 0; j < K; j++) add(next[t * K + j], dp[s * K + j]);
                if (wall || (s & both)) continue;
                t = (s | both) & keep;
                for (int j = 0; j < k; j++) add(next[t * K + j + 1], dp[s * K + j]);
            }
            dp.swap(next);
        }
    }
    int total = 0;
    for (int s = 0; s < R; s++) add(total, dp[s * K + k]);
    cout << total << "\n";
}
