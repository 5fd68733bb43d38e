#include <algorithm>
#include <climits>
#include <cstdio>
#include <vector>
using namespace std;

int hops[23][23], low[1 << 12][23], high[1 << 12][23];

int main() {
    int n, m, k;
    if (scanf("%d %d %d", &n, &m, &k) != 3) return 1;
    for (int i = 0, last = -1; i < n; i++) {
        int x;
        if (scanf("%d", &x) != 1) return 1;
        if (last >= 0 && last != x) hops[last][x]++;
        last = x;
    }
    // The factor of station i's place, split between the two halves of the set placed before it.
    int half = m / 2;
    auto share = [&](int i, int j, bool before) {
        return before ? hops[j][i] + k * hops[i][j] : k * hops[j][i] - hops[i][j];
    };
    for (int i = 0; i < m; i++) {
        for (int s = 0; s < 1 << half; s++)
            for (int j = 0; j < half; j++) low[s][i] += share(i, j, s >> j & 1);
        for (int s = 0; s < 1 << (m - half); s++)
            for (int j = half; j < m; j++) high[s][i] += share(i, j, s >> (j - half) & 1);
    }
    vector<long long> dp(1 << m);
    for (int s = 1; s < 1 << m; s++) {
        long long best = LLONG_MAX, place = __builtin_popcount(s);
        for (int rest = s; rest; rest &= rest - 1) {
            int i = __builtin_ctz(rest), t = s ^ 1 << i;
            best = min(best, dp[t] + place * (low[t & ((1 << half) - 1)][i] + high[t >> half][i]));
        }
        dp[s] = best;
    }
    printf("%lld\n", dp.back());
}
