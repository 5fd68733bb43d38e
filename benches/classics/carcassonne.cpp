#include <bits/stdc++.h>
using namespace std;
const int P = 1000000007;
int main() {
    int h, w; cin >> h >> w;
    vector<int> p(w + 1, 1);
    for (int i = 1; i <= w; i++) p[i] = p[i - 1] * 3;
    vector<int> dp(p[w] * 3), nx(p[w] * 3);
    dp[0] = 1;
    for (int r = 0; r < h; r++) for (int c = 0; c < w; c++) {
        int t[4];
        for (int &x : t) cin >> x;
        fill(nx.begin(), nx.end(), 0);
        for (int s = 0; s < p[w] * 3; s++) if (dp[s]) {
            int left = s % 3, below = s / 3, up = below / p[c] % 3;
            for (int k = 0; k < 4; k++) {
                if (r && t[k] != up) continue;
                if (c && t[(k + 3) % 4] != left) continue;
                int &v = nx[(below + (t[(k + 2) % 4] - up) * p[c]) * 3 + t[(k + 1) % 4]];
                v += dp[s]; if (v >= P) v -= P;
            }
        }
        swap(dp, nx);
    }
    cout << accumulate(dp.begin(), dp.end(), 0LL) % P << "\n";
}
