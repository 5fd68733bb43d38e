#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, k;
    cin >> n >> m >> k;
    vector<array<int, 3>> events;  // position, whether it opens, segment
    for (int i = 0; i < n; i++) {
        int l, r;
        cin >> l >> r;
        events.push_back({l, 1, i});
        events.push_back({r + 1, 0, i});
    }
    sort(events.begin(), events.end());
    const int NEG = -1e9;
    vector<int> dp(1 << k, NEG), slot(n);
    dp[0] = 0;
    int busy = 0, last = 0;
    for (auto [x, opens, i] : events) {
        int len = x - last;
        last = x;
        if (len)
            for (int s = 0; s < 1 << k; s++) dp[s] += __builtin_parity(s) * len;
        if (opens) slot[i] = __builtin_ctz(~busy);
        int b = 1 << slot[i];
        busy ^= b;
        for (int s = 0; s < 1 << k; s++) {
            if (s & b) continue;
            if (opens) dp[s | b] = dp[s];
            else {
                dp[s] = max(dp[s], dp[s | b]);
                dp[s | b] = NEG;
            }
        }
    }
    cout << dp[0] << "\n";
}
