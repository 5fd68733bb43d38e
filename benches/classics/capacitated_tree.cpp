#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, cap;
    cin >> n >> cap;
    vector<int> demand(n), toHub(n);
    vector<vector<int>> cost(n, vector<int>(n));
    for (int &x : demand) cin >> x;
    for (int &x : toHub) cin >> x;
    for (auto &row : cost)
        for (int &x : row) cin >> x;

    const int INF = 1e9;
    vector<int> load(1 << n), tree(1 << n), branch(1 << n, INF), best(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        load[s] = load[s & (s - 1)] + demand[__builtin_ctz(s)];
        if (load[s] > cap) continue;
        tree[s] = s & (s - 1) ? INF : 0;
        int link = INF;
        for (int v = 0; v < n; v++) {
            if (!(s >> v & 1)) continue;
            link = min(link, toHub[v]);
            int others = s ^ 1 << v;
            for (int r = others; r; r &= r - 1)
                tree[s] = min(tree[s], tree[others] + cost[v][__builtin_ctz(r)]);
        }
        branch[s] = tree[s] + link;
    }
    for (int s = 1; s < 1 << n; s++) {
        int low = s & -s, rest = s ^ low, value = INF;
        for (int t = rest;; t = (t - 1) & rest) {
            value = min(value, branch[t | low] + best[rest ^ t]);
            if (t == 0) break;
        }
        best[s] = value;
    }
    cout << best.back() << "\n";
}
