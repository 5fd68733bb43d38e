#include <bits/stdc++.h>
using namespace std;
int main() {
    int h, w; cin >> h >> w;
    vector<string> g(h);
    for (auto &r : g) cin >> r;
    int size = 1 << (w + 1);
    vector<int> dp(size, -1), nx(size);
    dp[0] = 0;
    for (int r = 0; r < h; r++) for (int c = 0; c < w; c++) {
        bool fits = r + 1 < h && c + 1 < w && g[r][c] == '.' && g[r][c + 1] == '.' && g[r + 1][c] == '.' && g[r + 1][c + 1] == '.';
        fill(nx.begin(), nx.end(), -1);
        for (int s = 0; s < size; s++) if (dp[s] >= 0) {
            nx[s >> 1] = max(nx[s >> 1], dp[s] + !(s & 1));
            if (fits && !(s & 3)) {
                int t = (s | 2 | 3 << w) >> 1;
                nx[t] = max(nx[t], dp[s] + 16);
            }
        }
        swap(dp, nx);
    }
    cout << dp[0] << "\n";
}
