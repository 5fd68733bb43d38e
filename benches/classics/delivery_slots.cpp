#include <bits/stdc++.h>
using namespace std;

const int INF = 1e9;
int opens[20], closes[20], depot[20], travel[20][20];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++) cin >> opens[i] >> closes[i];
    for (int i = 0; i < n; i++) cin >> depot[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> travel[i][j];
    vector<int> dp(n << n, INF);
    for (int i = 0; i < n; i++)
        if (depot[i] <= closes[i]) dp[(1 << i) * n + i] = max(depot[i], opens[i]);
    for (int s = 1; s < 1 << n; s++)
        for (int i = 0; i < n; i++) {
            int now = dp[s * n + i];
            if (now == INF) continue;
            for (int j = 0; j < n; j++) {
                if (s >> j & 1) continue;
                int t = now + travel[i][j];
                if (t > closes[j]) continue;
                int &to = dp[(s | 1 << j) * n + j];
                to = min(to, max(t, opens[j]));
            }
        }
    int ans = *min_element(dp.end() - n, dp.end());
    cout << (ans == INF ? -1 : ans) << "\n";
}
