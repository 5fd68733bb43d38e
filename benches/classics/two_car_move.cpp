#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, a, b, w[20];
    cin >> n >> a >> b;
    for (int i = 0; i < n; i++) cin >> w[i];
    vector<int> load(1 << n), dp(1 << n);
    vector<char> fits(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        load[s] = load[s & (s - 1)] + w[__builtin_ctz(s)];
        if (load[s] <= a + b)
            for (int t = s;; t = (t - 1) & s) {
                if (load[t] <= a && load[s] - load[t] <= b) {
                    fits[s] = 1;
                    break;
                }
                if (!t) break;
            }
        int best = n;
        for (int t = s; t; t = (t - 1) & s)
            if (fits[t]) best = min(best, dp[s ^ t] + 1);
        dp[s] = best;
    }
    cout << dp.back() << "\n";
}
