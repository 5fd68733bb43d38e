#include <bits/stdc++.h>
using namespace std;
int main() {
    int n; cin >> n;
    vector<int> t(n); vector<string> trust(n);
    for (int &x : t) cin >> x;
    for (auto &r : trust) cin >> r;
    int all = (1 << n) - 1;
    vector<int> dist(2 << n, INT_MAX);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> q;
    dist[0] = 0; q.push({0, 0});
    while (!q.empty()) {
        auto [d, id] = q.top(); q.pop();
        if (d > dist[id]) continue;
        int s = id >> 1, side = id & 1, here = side ? s : all ^ s;
        if (s == all) { cout << d << "\n"; return 0; }
        for (int i = 0; i < n; i++) if (here >> i & 1)
            for (int j = i; j < n; j++) if ((here >> j & 1) && (i == j || trust[i][j] == 'Y')) {
                int to = (s ^ (1 << i | 1 << j)) * 2 + !side, nd = d + max(t[i], t[j]);
                if (nd < dist[to]) { dist[to] = nd; q.push({nd, to}); }
            }
    }
    cout << "-1\n";
}
