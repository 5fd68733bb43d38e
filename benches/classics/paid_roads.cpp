#include <bits/stdc++.h>
using namespace std;
struct Road { int b, c, p, r; };
int main() {
    int n, m; cin >> n >> m;
    vector<vector<Road>> g(n);
    while (m--) { int a, b, c, p, r; cin >> a >> b >> c >> p >> r; g[a - 1].push_back({b - 1, c - 1, p, r}); }
    vector<int> dist(n << n, INT_MAX);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> q;
    dist[n] = 0; q.push({0, n});
    while (!q.empty()) {
        auto [d, id] = q.top(); q.pop();
        if (d > dist[id]) continue;
        int s = id / n, at = id % n;
        if (at == n - 1) { cout << d << "\n"; return 0; }
        for (auto &e : g[at]) {
            int to = (s | 1 << e.b) * n + e.b, nd = d + (s >> e.c & 1 ? e.p : e.r);
            if (nd < dist[to]) { dist[to] = nd; q.push({nd, to}); }
        }
    }
    cout << "-1\n";
}
