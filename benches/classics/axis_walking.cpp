#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
const int MOD = 1000000007;
int main() {
    int n, k;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto &x : a) scanf("%lld", &x);
    scanf("%d", &k);
    long long bad[2] = {-1, -1};
    for (int i = 0; i < k; i++) scanf("%lld", &bad[i]);
    vector<long long> sum(1 << n);
    vector<int> dp(1 << n);
    dp[0] = 1;
    for (int s = 1; s < 1 << n; s++) {
        sum[s] = sum[s & (s - 1)] + a[__builtin_ctz(s)];
        if (sum[s] == bad[0] || sum[s] == bad[1]) continue;
        long long ways = 0;
        for (int t = s; t; t &= t - 1) ways += dp[s ^ (t & -t)];
        dp[s] = ways % MOD;
    }
    printf("%d\n", dp.back());
}
