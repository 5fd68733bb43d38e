#include <bits/stdc++.h>
using namespace std;

struct Arc {
    int to, id, time;
};

int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<Arc>> g(n);
    for (int e = 0; e < m; e++) {
        int a, b, forth, back;
        cin >> a >> b >> forth >> back;
        g[a].push_back({b, e, forth});
        g[b].push_back({a, e, back});
    }
    vector<int> dist(n << m, INT_MAX);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> q;
    dist[0] = 0;
    q.push({0, 0});
    while (!q.empty()) {
        auto [d, key] = q.top();
        q.pop();
        if (d > dist[key]) continue;
        int walked = key / n, at = key % n;
        if (at == 0 && walked == (1 << m) - 1) {
            cout << d << "\n";
            return 0;
        }
        for (Arc a : g[at]) {
            int t = (walked | 1 << a.id) * n + a.to;
            if (d + a.time < dist[t]) {
                dist[t] = d + a.time;
                q.push({dist[t], t});
            }
        }
    }
    cout << -1 << "\n";
}
