#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    vector<vector<int>> says(h, vector<int>(w));
    for (auto &row : says)
        for (int &x : row) cin >> x;
    // A state is the last 2w cells, the latest in bit 0. Row h has no liars.
    const int INF = 1e9, size = 1 << 2 * w;
    vector<int> dp(size, INF), next(size);
    dp[0] = 0;
    for (int r = 0; r <= h; r++) {
        for (int c = 0; c < w; c++) {
            int around = 1 << (2 * w - 1);
            if (c > 0) around |= 1 << w;
            if (c + 1 < w) around |= 1 << (w - 2);
            fill(next.begin(), next.end(), INF);
            for (int s = 0; s < size; s++) {
                if (dp[s] == INF) continue;
                bool liar = s >> (w - 1) & 1;
                int seen = __builtin_popcount(s & around);
                for (int b = 0; b <= (r < h); b++) {
                    if (r > 0 && (says[r - 1][c] == seen + b) == liar) continue;
                    int t = (s << 1 | b) & (size - 1);
                    next[t] = min(next[t], dp[s] + b);
                }
            }
            swap(dp, next);
        }
    }
    int best = *min_element(dp.begin(), dp.end());
    cout << (best == INF ? -1 : best) << "\n";
}
