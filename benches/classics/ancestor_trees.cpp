#include <bits/stdc++.h>
using namespace std;

int n, m, q, adj[16];
vector<int> pairs[16];
int needed[1 << 16], touched[1 << 16];
long long memo[16][1 << 16];

long long trees(int r, int below) {
    if (!below) return 1;
    if (memo[r][below] >= 0) return memo[r][below];
    long long total = 0;
    int low = below & -below, rest = below ^ low;
    for (int u = rest;; u = (u - 1) & rest) {
        int t = u | low, tied = adj[r] & t;
        bool ok = !(needed[t] & ~t) && !(touched[t] & ~t & ~(1 << r)) && !(tied & (tied - 1));
        if (ok)
            for (int p : pairs[r]) ok &= (p & t) != p;
        if (ok) {
            long long sum = 0;
            for (int c = tied ? tied : t; c; c &= c - 1) sum += trees(__builtin_ctz(c), t ^ (c & -c));
            if (sum) total += sum * trees(r, below ^ t);
        }
        if (!u) break;
    }
    return memo[r][below] = total;
}

int main() {
    cin >> n >> m >> q;
    for (int i = 0; i < m; i++) {
        int u, v;
        cin >> u >> v;
        adj[u] |= 1 << v;
        adj[v] |= 1 << u;
    }
    for (int i = 0; i < q; i++) {
        int a, b, c;
        cin >> a >> b >> c;
        pairs[c].push_back(1 << a | 1 << b);
        needed[1 << c] |= 1 << a | 1 << b;
    }
    for (int s = 1; s < 1 << n; s++) {
        needed[s] = needed[s & (s - 1)] | needed[s & -s];
        touched[s] = touched[s & (s - 1)] | adj[__builtin_ctz(s)];
    }
    memset(memo, -1, sizeof memo);
    cout << trees(0, (1 << n) - 2) << "\n";
}
