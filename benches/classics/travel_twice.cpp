#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, cost[14][14], p[15] = {1};
    cin >> n;
    for (int i = 0; i < n; i++) {
        p[i + 1] = p[i] * 3;
        for (int j = 0; j < n; j++) cin >> cost[i][j];
    }
    const int INF = 1e9;
    vector<int> dp((size_t)p[n] * n, INF);
    for (int i = 0; i < n; i++) dp[p[i] * n + i] = 0;
    int best = INF;
    for (int s = 0; s < p[n]; s++) {
        int d[14];
        bool all = true;
        for (int i = 0, t = s; i < n; i++, t /= 3) {
            d[i] = t % 3;
            if (!d[i]) all = false;
        }
        for (int i = 0; i < n; i++) {
            int v = dp[s * n + i];
            if (v == INF) continue;
            if (all) best = min(best, v);
            for (int j = 0; j < n; j++)
                if (d[j] < 2 && cost[i][j]) {
                    int &t = dp[(s + p[j]) * n + j];
                    t = min(t, v + cost[i][j]);
                }
        }
    }
    cout << (best == INF ? -1 : best) << "\n";
}
