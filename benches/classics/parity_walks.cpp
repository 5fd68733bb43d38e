#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
#include <queue>
using namespace std;
typedef long long ll;
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<int>> g(n);
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        g[u - 1].push_back(v - 1);
        g[v - 1].push_back(u - 1);
    }
    const int INF = 1e9;
    vector<int> dist(n << n, INF);
    queue<pair<int, int>> q;
    for (int v = 0; v < n; v++) dist[(1 << v) * n + v] = 1, q.push({1 << v, v});
    while (!q.empty()) {
        auto [s, u] = q.front();
        q.pop();
        for (int v : g[u]) {
            int t = s ^ 1 << v;
            if (dist[t * n + v] != INF) continue;
            dist[t * n + v] = dist[s * n + u] + 1;
            q.push({t, v});
        }
    }
    ll ans = 0;
    for (int s = 1; s < 1 << n; s++) ans += *min_element(dist.begin() + s * n, dist.begin() + (s + 1) * n);
    printf("%lld\n", ans);
}
