#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, cap;
    cin >> n >> cap;
    vector<vector<int>> dist(2 * n + 1, vector<int>(2 * n + 1));
    for (auto &row : dist)
        for (int &x : row) cin >> x;
    vector<int> p3(n + 1, 1);
    for (int i = 0; i < n; i++) p3[i + 1] = 3 * p3[i];

    // Digit i of s: 0 waiting, 1 aboard, 2 delivered. The second index is the rider served last.
    const int INF = 1e9;
    vector<int> dp((size_t)p3[n] * n, INF);
    for (int i = 0; i < n; i++) dp[p3[i] * n + i] = dist[0][1 + i];
    for (int s = 1; s < p3[n]; s++) {
        int digit[13], aboard = 0;
        for (int i = 0, t = s; i < n; i++, t /= 3) {
            digit[i] = t % 3;
            aboard += digit[i] == 1;
        }
        if (aboard > cap) continue;
        for (int last = 0; last < n; last++) {
            int cur = dp[s * n + last];
            if (cur == INF) continue;
            int at = 1 + last + (digit[last] - 1) * n;
            for (int i = 0; i < n; i++) {
                if (digit[i] == 2 || (digit[i] == 0 && aboard == cap)) continue;
                int &to = dp[(s + p3[i]) * n + i];
                to = min(to, cur + dist[at][1 + i + digit[i] * n]);
            }
        }
    }
    int best = INF;
    for (int i = 0; i < n; i++) best = min(best, dp[(p3[n] - 1) * n + i] + dist[1 + n + i][0]);
    cout << best << "\n";
}
