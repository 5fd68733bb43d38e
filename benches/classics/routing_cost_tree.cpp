#include <bits/stdc++.h>
using namespace std;
using ll = long long;

ll d[18][18];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> d[i][j];
    vector<vector<ll>> tree(n, vector<ll>(1 << n)), hung = tree;
    for (int s = 1; s < 1 << n; s++) {
        for (int r = 0; r < n; r++) {
            if (!(s >> r & 1) || s == 1 << r) continue;
            int rest = s ^ 1 << r, low = rest & -rest;
            rest ^= low;
            ll best = LLONG_MAX;
            for (int u = rest;; u = (u - 1) & rest) {
                best = min(best, hung[r][u | low] + tree[r][s ^ u ^ low]);
                if (!u) break;
            }
            tree[r][s] = best;
        }
        int k = __builtin_popcount(s);
        for (int r = 0; r < n; r++) {
            if (s >> r & 1) continue;
            ll best = LLONG_MAX;
            for (int t = s; t; t &= t - 1) {
                int v = __builtin_ctz(t);
                best = min(best, tree[v][s] + d[r][v] * k * (n - k));
            }
            hung[r][s] = best;
        }
    }
    cout << tree[0].back() << "\n";
}
