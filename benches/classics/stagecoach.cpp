#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
const int INF = 1e9;
int main() {
    int n, m, p, a, b;
    scanf("%d %d %d %d %d", &n, &m, &p, &a, &b);
    vector<int> horses(n);
    for (auto &x : horses) scanf("%d", &x);
    vector<vector<pair<int, int>>> adj(m);
    while (p--) {
        int u, v, d;
        scanf("%d %d %d", &u, &v, &d);
        adj[u].push_back({v, d});
        adj[v].push_back({u, d});
    }
    vector<int> dp(m << n, INF);
    dp[a] = 0;
    int ans = INF;
    for (int s = 0; s < 1 << n; s++) {
        ans = min(ans, dp[s * m + b]);
        for (int u = 0; u < m; u++) {
            int cur = dp[s * m + u];
            if (cur == INF) continue;
            for (int t = 0; t < n; t++) {
                if (s >> t & 1) continue;
                int h = horses[t];
                for (auto [v, d] : adj[u]) {
                    int &to = dp[(s | 1 << t) * m + v];
                    to = min(to, cur + (d + h - 1) / h);
                }
            }
        }
    }
    if (ans == INF) puts("-1");
    else printf("%d\n", ans);
}
