#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, a[20];
    cin >> n;
    for (int i = 0; i < n; i++) cin >> a[i];
    vector<char> pal(1 << n, 1);
    vector<int> dp(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int lo = __builtin_ctz(s), hi = 31 - __builtin_clz(s);
        if (lo != hi) pal[s] = a[lo] == a[hi] && pal[s ^ 1 << lo ^ 1 << hi];
        int best = n;
        for (int t = s; t; t = (t - 1) & s)
            if (pal[t]) best = min(best, dp[s ^ t] + 1);
        dp[s] = best;
    }
    cout << dp.back() << "\n";
}
