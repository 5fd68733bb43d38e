#include <bits/stdc++.h>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    int size = 1 << (w + 2);
    vector<int> dp(size, -1), nx(size);
    dp[0] = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            int falling, rising;
            cin >> falling >> rising;
            int shift = c == w - 1 ? 2 : 1;
            int a = 1 | 1 << (w + 2), b = 2 | 1 << (w + 1);
            fill(nx.begin(), nx.end(), -1);
            auto relax = [&](int m, int v) { nx[m >> shift] = max(nx[m >> shift], v); };
            for (int s = 0; s < size; s++) {
                if (dp[s] < 0) continue;
                relax(s, dp[s]);
                if (!(s & a)) relax(s | a, dp[s] + falling);
                if (!(s & b)) relax(s | b, dp[s] + rising);
            }
            swap(dp, nx);
        }
    cout << *max_element(dp.begin(), dp.end()) << "\n";
}
