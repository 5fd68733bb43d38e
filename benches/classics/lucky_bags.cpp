#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int n, d;
    scanf("%d %d", &n, &d);
    vector<long long> w(n), sq(1 << n);
    for (auto &x : w) scanf("%lld", &x);
    for (int s = 0; s < 1 << n; s++) {
        long long t = 0;
        for (int i = 0; i < n; i++)
            if (s >> i & 1) t += w[i];
        sq[s] = t * t;
    }
    vector<long long> dp = sq;
    for (int k = 2; k <= d; k++)
        for (int s = (1 << n) - 1; s > 0; s--) {
            long long best = dp[s];
            for (int t = s; t; t = (t - 1) & s) best = min(best, dp[s ^ t] + sq[t]);
            dp[s] = best;
        }
    printf("%lld\n", d * dp.back() - sq.back());
}
