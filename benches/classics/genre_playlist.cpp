#include <bits/stdc++.h>
using namespace std;
const int P = 1000000007;
int main() {
    int n, total; cin >> n >> total;
    vector<int> t(n), g(n);
    for (int i = 0; i < n; i++) cin >> t[i] >> g[i];
    vector<array<int, 4>> dp(1 << n);
    dp[0][0] = 1;
    long long ans = 0;
    for (int s = 0; s < 1 << n; s++) {
        int sum = 0;
        for (int i = 0; i < n; i++) if (s >> i & 1) sum += t[i];
        if (sum > total) continue;
        for (int l = 0; l < 4; l++) {
            int v = dp[s][l];
            if (!v) continue;
            if (sum == total) { ans += v; continue; }
            for (int i = 0; i < n; i++) if (!(s >> i & 1) && g[i] != l) {
                int &r = dp[s | 1 << i][g[i]];
                r += v; if (r >= P) r -= P;
            }
        }
    }
    cout << ans % P << "\n";
}
