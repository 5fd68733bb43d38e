#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    vector<vector<int>> at(k), before(n + 1, vector<int>(k));
    for (int i = 0; i < n; i++) {
        int c;
        cin >> c;
        at[c].push_back(i);
        before[i + 1] = before[i];
        before[i + 1][c]++;
    }
    auto after = [&](int p, int c, int t) {
        if (t == 0) return p;
        int i = before[p][c] + t - 1;
        return i < (int)at[c].size() ? at[c][i] + 1 : n + 1;
    };
    vector<int> dp;
    auto solve = [&](int size) {
        dp.assign((k + 1) << k, n + 1);
        dp[0] = 0;
        for (int s = 0; s < 1 << k; s++)
            for (int l = 0; l <= __builtin_popcount(s); l++) {
                int p = dp[s * (k + 1) + l];
                if (p > n) continue;
                for (int t = ~s & ((1 << k) - 1); t; t &= t - 1) {
                    int c = __builtin_ctz(t);
                    int *to = &dp[(s | 1 << c) * (k + 1) + l];
                    to[0] = min(to[0], after(p, c, size));
                    to[1] = min(to[1], after(p, c, size + 1));
                }
            }
        for (int l = k; l >= 0; l--)
            if (dp[((1 << k) - 1) * (k + 1) + l] <= n) return size * k + l;
        return -1;
    };
    int lo = 0, hi = n / k, best = 0;
    while (lo <= hi) {
        int mid = (lo + hi) / 2, r = solve(mid);
        if (r < 0) hi = mid - 1;
        else best = max(best, r), lo = mid + 1;
    }
    cout << best << "\n";
}
