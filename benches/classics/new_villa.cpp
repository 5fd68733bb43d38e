#include <bits/stdc++.h>
using namespace std;
using ll = long long;
int main() {
    int n; cin >> n;
    vector<vector<int>> doors(n), sw(n);
    for (auto *g : {&doors, &sw})
        for (int i = 0; i < n; i++) {
            string s; cin >> s;
            for (int j = 0; j < n; j++) if (s[j] == '1') (*g)[i].push_back(j);
        }
    vector<int> dist(n << n, -1);
    queue<int> q;
    auto go = [&](int r, int lit, int d) {
        int u = r << n | lit;
        if (lit >> r & 1 && dist[u] < 0) dist[u] = d, q.push(u);
    };
    go(0, 1, 0);
    while (!q.empty()) {
        int u = q.front(); q.pop();
        int r = u >> n, lit = u & ((1 << n) - 1), d = dist[u];
        if (r == n - 1 && lit == 1 << r) { cout << d << "\n"; return 0; }
        for (int t : doors[r]) go(t, lit, d + 1);
        for (int l : sw[r]) go(r, lit ^ 1 << l, d + 1);
    }
    cout << "-1\n";
}
