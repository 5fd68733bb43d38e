#include <bits/stdc++.h>
using namespace std;

const long long P = 998244353;
long long mult[1 << 18];
int group[1 << 18], dp[1 << 18];

int main() {
    int n;
    long long m;
    cin >> n >> m;
    vector<long long> d(n), factor(n + 1, 1);
    for (auto &x : d) cin >> x;
    for (int k = 2; k <= n; k++) factor[k] = factor[k - 1] * (P + 1 - k) % P;
    mult[0] = dp[0] = 1;
    for (int s = 1; s < 1 << n; s++) {
        int rest = s & (s - 1);
        mult[s] = min(m + 1, lcm(mult[rest], d[__builtin_ctz(s)]));
        group[s] = m / mult[s] % P * factor[__builtin_popcount(s)] % P;
        long long total = group[s];
        for (int t = rest; t; t = (t - 1) & rest) total += 1LL * dp[t] * group[s ^ t] % P;
        dp[s] = total % P;
    }
    cout << dp[(1 << n) - 1] << "\n";
}
