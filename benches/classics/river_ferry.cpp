#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, k, m;
    cin >> n >> k >> m;
    vector<int> foes(n);
    while (m--) {
        int a, b;
        cin >> a >> b;
        foes[a] |= 1 << b;
        foes[b] |= 1 << a;
    }
    int all = (1 << n) - 1;
    vector<char> calm(1 << n, 1);
    for (int s = 1; s <= all; s++) calm[s] = calm[s & (s - 1)] && !(foes[__builtin_ctz(s)] & s);
    // A state is the items on the ferryman's bank, then one bit for that bank.
    vector<int> dist(2 << n, -1);
    queue<int> q;
    dist[all * 2] = 0;
    q.push(all * 2);
    while (!q.empty() && dist[all * 2 + 1] < 0) {
        int u = q.front(), here = u / 2;
        q.pop();
        for (int load = here;; load = (load - 1) & here) {
            if (__builtin_popcount(load) <= k && calm[here ^ load]) {
                int v = (all ^ here ^ load) * 2 + (~u & 1);
                if (dist[v] < 0) dist[v] = dist[u] + 1, q.push(v);
            }
            if (!load) break;
        }
    }
    cout << dist[all * 2 + 1] << "\n";
}
