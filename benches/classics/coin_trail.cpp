#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, coins[22], adj[22] = {};
    cin >> n;
    for (int i = 0; i < n; i++) cin >> coins[i];
    for (int i = 0; i < n; i++) {
        string s;
        cin >> s;
        for (int j = 0; j < n; j++) adj[i] |= (s[j] - '0') << j;
    }
    vector<int> lead((size_t)n << n);
    for (int s = (1 << n) - 1; s > 0; s--)
        for (int q = s; q; q &= q - 1) {
            int at = __builtin_ctz(q), moves = adj[at] & ~s, best = moves ? INT_MIN : 0;
            for (; moves; moves &= moves - 1) {
                int v = __builtin_ctz(moves);
                best = max(best, coins[v] - lead[(s | 1 << v) * n + v]);
            }
            lead[s * n + at] = best;
        }
    int ans = INT_MIN;
    for (int v = 0; v < n; v++) ans = max(ans, coins[v] - lead[(1 << v) * n + v]);
    cout << ans << "\n";
}
