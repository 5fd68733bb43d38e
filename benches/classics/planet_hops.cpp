#include <bits/stdc++.h>
using namespace std;

const long long MOD = 1000000007;
int main() {
    int n, k, m;
    cin >> n >> k >> m;
    int S = 1 << m;
    vector<long long> dp((k + 1) * S), next(dp.size());
    dp[0] = 1;
    while (n--) {
        fill(next.begin(), next.end(), 0);
        for (int j = 0; j <= k; j++)
            for (int s = 0; s < S; s++) {
                long long v = dp[j * S + s] % MOD;
                if (!v) continue;
                int t = s << 1 & (S - 1);
                next[j * S + t] += v;
                if (j < k) next[(j + 1) * S + t + 1] += v * (__builtin_popcount(s) + 1);
            }
        dp.swap(next);
    }
    long long total = 0;
    for (int s = 0; s < S; s++) total += dp[k * S + s];
    cout << total % MOD << "\n";
}
