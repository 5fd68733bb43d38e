#include <bits/stdc++.h>
using namespace std;
int main() {
    int cap, n; cin >> cap >> n;
    vector<int> t(n), w(n), load(1 << n), slow(1 << n), dp(1 << n);
    for (int i = 0; i < n; i++) cin >> t[i] >> w[i];
    for (int s = 1; s < 1 << n; s++) {
        int i = __builtin_ctz(s), r = s & (s - 1);
        load[s] = load[r] + w[i]; slow[s] = max(slow[r], t[i]);
        int best = 1e9;
        for (int g = s; g; g = (g - 1) & s)
            if (load[g] <= cap) best = min(best, dp[s ^ g] + slow[g]);
        dp[s] = best;
    }
    cout << dp.back() << "\n";
}
