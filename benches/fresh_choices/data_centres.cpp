#include <algorithm>
#include <iostream>
#include <set>
#include <string>
#include <vector>
using namespace std;
using ll = long long;

// DP on the tree decomposition of a minimum-degree elimination order, with tables in base 3.
struct Table {
    vector<int> vars, cost;
};
int main() {
    int n, m;
    cin >> n >> m;
    vector<Table> tables;
    vector<set<int>> adj(n);
    for (int v = 0; v < n; v++) {
        vector<int> cost(3);
        for (auto& x : cost) cin >> x;
        tables.push_back({{v}, cost});
    }
    while (m--) {
        int a, b, w;
        cin >> a >> b >> w;
        tables.push_back({{a, b}, {0, w, w, w, 0, w, w, w, 0}});
        adj[a].insert(b);
        adj[b].insert(a);
    }
    vector<char> gone(n);
    for (int round = 0; round < n; round++) {
        int v = -1;
        for (int u = 0; u < n; u++)
            if (!gone[u] && (v < 0 || adj[u].size() < adj[v].size())) v = u;
        gone[v] = 1;
        vector<int> bag(adj[v].begin(), adj[v].end());
        int size = 1;
        for (int a : bag) {
            size *= 3;
            adj[a].insert(bag.begin(), bag.end());
            adj[a].erase(a);
            adj[a].erase(v);
        }
        bag.push_back(v);
        vector<int> sum(3 * size), index(3 * size);
        for (auto& t : tables) {
            if (!count(t.vars.begin(), t.vars.end(), v)) continue;
            int filled = 1;
            for (int u : bag) {
                int stride = 0;
                for (int i = 0, p = 1; i < (int)t.vars.size(); i++, p *= 3)
                    if (t.vars[i] == u) stride = p;
                for (int i = 0; i < filled; i++) {
                    index[filled + i] = index[i] + stride;
                    index[2 * filled + i] = index[i] + 2 * stride;
                }
                filled *= 3;
            }
            for (int i = 0; i < filled; i++) sum[i] += t.cost[index[i]];
            t = {};
        }
        bag.pop_back();
        vector<int> best(size);
        for (int i = 0; i < size; i++) best[i] = min({sum[i], sum[size + i], sum[2 * size + i]});
        tables.push_back({bag, move(best)});
    }
    ll total = 0;
    for (auto& t : tables)
        if (!t.cost.empty()) total += t.cost[0];
    cout << total << "\n";
}
