#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k, a[22];
    cin >> n >> k;
    for (int i = 0; i < n; i++) cin >> a[i];
    const int INF = 1e9;
    int all = (1 << n) - 1;
    vector<int> spread(1 << n, -1), dp(1 << n, INF);
    for (int g = 1; g <= all; g++) {
        if (__builtin_popcount(g) != n / k) continue;
        bitset<101> seen;
        int lo = INF, hi = 0;
        for (int i = 0; i < n; i++)
            if (g >> i & 1) seen[a[i]] = 1, lo = min(lo, a[i]), hi = max(hi, a[i]);
        if ((int)seen.count() == n / k) spread[g] = hi - lo;
    }
    dp[0] = 0;
    for (int s = 0; s < all; s++) {
        if (dp[s] == INF) continue;
        int left = all ^ s, low = left & -left, rest = left ^ low;
        for (int t = rest;; t = (t - 1) & rest) {
            int g = t | low;
            if (spread[g] >= 0) dp[s | g] = min(dp[s | g], dp[s] + spread[g]);
            if (!t) break;
        }
    }
    cout << (dp[all] == INF ? -1 : dp[all]) << "\n";
}
