#include <bits/stdc++.h>
using namespace std;
using ll = long long;
ll before[24][24], seen[24];
int main() {
    int n, k; cin >> n >> k;
    for (int i = 0; i < n; i++) {
        int a; cin >> a;
        for (int c = 0; c < k; c++) before[c][a] += seen[c];
        seen[a]++;
    }
    vector<ll> dp(1 << k, LLONG_MAX);
    dp[0] = 0;
    for (int s = 0; s < 1 << k; s++)
        for (int c = 0; c < k; c++) if (!(s >> c & 1)) {
            ll v = dp[s];
            for (int d = 0; d < k; d++) if (s >> d & 1) v += before[c][d];
            dp[s | 1 << c] = min(dp[s | 1 << c], v);
        }
    cout << dp.back() << "\n";
}
