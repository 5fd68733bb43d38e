#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, len; cin >> n >> len;
    vector<int> d(n); vector<vector<int>> at(n);
    for (int i = 0; i < n; i++) {
        int c; cin >> d[i] >> c; at[i].resize(c);
        for (int &x : at[i]) cin >> x;
        sort(at[i].begin(), at[i].end());
    }
    vector<int> dp(1 << n, 0);
    int best = 99;
    for (int s = 0; s < 1 << n; s++) {
        if (dp[s] >= len) { best = min(best, __builtin_popcount(s)); continue; }
        for (int f = 0; f < n; f++) if (!(s >> f & 1)) {
            auto it = upper_bound(at[f].begin(), at[f].end(), dp[s]);
            int t = dp[s];
            if (it != at[f].begin()) t = max(t, *prev(it) + d[f]);
            dp[s | 1 << f] = max(dp[s | 1 << f], t);
        }
    }
    cout << (best == 99 ? -1 : best) << "\n";
}
