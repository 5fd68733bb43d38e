#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<long long> numbers(n), targets(m);
    for (auto &x : numbers) scanf("%lld", &x);
    for (auto &x : targets) scanf("%lld", &x);
    int all = (1 << m) - 1;
    vector<long long> multiple(all + 1, 1), cost(all + 1), dp(all + 1, 2e18);
    for (int s = 1; s <= all; s++) multiple[s] = lcm(multiple[s & (s - 1)], targets[__builtin_ctz(s)]);
    dp[0] = 0;
    for (long long x : numbers) {
        for (int s = 1; s <= all; s++) cost[s] = (multiple[s] - x % multiple[s]) % multiple[s];
        for (int s = all; s > 0; s--) {
            long long best = dp[s];
            for (int group = s; group; group = (group - 1) & s) best = min(best, dp[s ^ group] + cost[group]);
            dp[s] = best;
        }
    }
    printf("%lld\n", dp[all]);
}
