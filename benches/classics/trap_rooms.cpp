#include <bits/stdc++.h>
using namespace std;
struct Road {
    int to, time, reversed;
};
int main() {
    int n, m, k, source, goal;
    cin >> n >> m >> k >> source >> goal;
    vector<vector<Road>> adj(n);
    while (m--) {
        int u, v, t;
        cin >> u >> v >> t;
        adj[u].push_back({v, t, 0});
        adj[v].push_back({u, t, 1});
    }
    vector<int> dist((size_t)n << k, INT_MAX);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> pq;
    dist[source] = 0;
    pq.push({0, source});
    while (!pq.empty()) {
        auto [d, id] = pq.top();
        pq.pop();
        if (d > dist[id]) continue;
        int s = id / n, u = id % n;
        if (u == goal) {
            cout << d << "\n";
            return 0;
        }
        auto sprung = [&](int v) { return v < k ? s >> v & 1 : 0; };
        for (auto [v, t, reversed] : adj[u]) {
            if ((sprung(u) ^ sprung(v)) != reversed) continue;
            int to = (v < k ? s ^ 1 << v : s) * n + v;
            if (d + t < dist[to]) dist[to] = d + t, pq.push({d + t, to});
        }
    }
    cout << -1 << "\n";
}
