#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> w(n), adj(n);
    for (auto &x : w) cin >> x;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            char c;
            cin >> c;
            if (c == '1') adj[i] |= 1 << j;
        }
    int full = (1 << n) - 1;
    vector<int> lead(full + 1);
    for (int s = full; s >= 0; s--) {
        int best = INT_MIN;
        for (int r = full ^ s; r; r &= r - 1) {
            int v = __builtin_ctz(r);
            if (!s || (adj[v] & s)) best = max(best, w[v] - lead[s | 1 << v]);
        }
        lead[s] = best == INT_MIN ? 0 : best;
    }
    cout << lead[0] << "\n";
}
