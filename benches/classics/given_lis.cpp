#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<int> seq(m), before(n);
    for (int &x : seq) cin >> x;
    for (int i = 1; i < m; i++) before[seq[i]] = 1 << seq[i - 1];
    // ways[used][t]: bit r of t says whether the used value of rank r is a tail of the patience piles.
    int all = (1 << n) - 1;
    vector<vector<long long>> ways(all + 1);
    ways[0] = {1};
    for (int used = 0; used < all; used++) {
        vector<long long> from = move(ways[used]);
        if (from.empty()) continue;
        for (int v = 0; v < n; v++) {
            if (used >> v & 1 || before[v] & ~used) continue;
            auto &to = ways[used | 1 << v];
            to.resize(2 * from.size());
            int rank = __builtin_popcount(used & ((1 << v) - 1));
            for (int t = 0; t < (int)from.size(); t++) {
                if (!from[t]) continue;
                int above = t >> rank, below = t & ((1 << rank) - 1);
                if (!above && __builtin_popcount(t) == m) continue;
                to[((above & (above - 1)) << 1 | 1) << rank | below] += from[t];
            }
        }
    }
    cout << accumulate(ways[all].begin(), ways[all].end(), 0LL) << "\n";
}
