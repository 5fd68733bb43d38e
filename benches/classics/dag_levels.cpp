#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, m;
    cin >> n >> m;
    vector<int> parents(n);
    vector<long long> net(n);
    while (m--) {
        int u, v, w;
        cin >> u >> v >> w;
        parents[v] |= 1 << u;
        net[u] += w;
        net[v] -= w;
    }
    const long long INF = 1e18;
    vector<long long> dp(1 << n, INF);
    dp[0] = 0;
    for (int s = 0; s < 1 << n; s++) {
        if (dp[s] == INF) continue;
        long long cost = dp[s];
        int ready = 0;
        for (int v = 0; v < n; v++) {
            if (s >> v & 1) cost += net[v];
            else if ((parents[v] & s) == parents[v]) ready |= 1 << v;
        }
        for (int t = ready; t; t = (t - 1) & ready) dp[s | t] = min(dp[s | t], cost);
    }
    cout << dp.back() << "\n";
}
