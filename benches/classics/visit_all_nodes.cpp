#include <cstdio>
#include <queue>
#include <vector>
using namespace std;
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<int>> adj(n);
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    vector<bool> seen((size_t)n << n);
    queue<pair<int, int>> q;
    for (int v = 0; v < n; v++) q.push({1 << v, v}), seen[(1 << v) * n + v] = true;
    for (int d = 0; !q.empty(); d++)
        for (int k = q.size(); k--;) {
            auto [s, u] = q.front();
            q.pop();
            if (s == (1 << n) - 1) {
                printf("%d\n", d);
                return 0;
            }
            for (int v : adj[u]) {
                int t = s | 1 << v;
                if (!seen[t * n + v]) seen[t * n + v] = true, q.push({t, v});
            }
        }
}
