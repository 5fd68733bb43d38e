#include <bits/stdc++.h>
using namespace std;

const int INF = 1e9;

int main() {
    int h, w;
    cin >> h >> w;
    int all = (1 << (w + 1)) - 1, block = 1 | 1 << (w - 1) | 1 << w;
    vector<int> dp(all + 1, INF), nx(all + 1);
    dp[0] = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            int cost;
            cin >> cost;
            fill(nx.begin(), nx.end(), INF);
            for (int s = 0; s <= all; s++) {
                if (dp[s] == INF) continue;
                int t = s << 1 & all;
                nx[t] = min(nx[t], dp[s] + cost);
                if (c == 0 || (s & block) != block) nx[t | 1] = min(nx[t | 1], dp[s]);
            }
            swap(dp, nx);
        }
    cout << *min_element(dp.begin(), dp.end()) << "\n";
}
