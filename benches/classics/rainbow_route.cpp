#include <bits/stdc++.h>
using namespace std;

struct Road {
    int to, firm, len;
};

int main() {
    int n, m, k;
    cin >> n >> m >> k;
    vector<vector<Road>> out(n);
    for (int i = 0; i < m; i++) {
        int from;
        Road r;
        cin >> from >> r.to >> r.firm >> r.len;
        out[from].push_back(r);
    }
    vector<int> dist((size_t)n << k, INT_MAX);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> heap;
    dist[0] = 0;
    heap.push({0, 0});
    while (!heap.empty()) {
        auto [d, id] = heap.top();
        heap.pop();
        if (d > dist[id]) continue;
        int at = id % n, used = id / n;
        if (at == n - 1) {
            cout << d << "\n";
            return 0;
        }
        for (auto &r : out[at]) {
            if (used >> r.firm & 1) continue;
            int next = (used | 1 << r.firm) * n + r.to;
            if (d + r.len < dist[next]) {
                dist[next] = d + r.len;
                heap.push({dist[next], next});
            }
        }
    }
    cout << "-1\n";
}
