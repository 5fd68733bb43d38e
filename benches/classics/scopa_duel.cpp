#include <algorithm>
#include <climits>
#include <cstdio>
#include <unordered_map>
using namespace std;

int n, m, rankOf[28], points[28];
unordered_map<long long, int> memo;

int lead(int held, int pool);

// The best result of capturing cards of `options` that add up to `need`, or INT_MIN if there are none.
int capture(int held, int pool, int options, int need, int gain) {
    if (need == 0) return gain - lead(held, pool);
    int best = INT_MIN;
    while (options) {
        int i = __builtin_ctz(options);
        options &= options - 1;
        if (rankOf[i] > need) continue;
        best = max(best, capture(held, pool ^ 1 << i, options, need - rankOf[i], gain + points[i]));
    }
    return best;
}

int lead(int held, int pool) {
    if (held == 0) return 0;
    long long key = (long long)held << 32 | pool;
    auto found = memo.find(key);
    if (found != memo.end()) return found->second;
    int who = __builtin_popcount(held) % 2, best = INT_MIN;
    for (int i = who * n; i < (who + 1) * n; i++) {
        if (!(held >> i & 1)) continue;
        int result = capture(held ^ 1 << i, pool, pool, rankOf[i], points[i]);
        if (result == INT_MIN) result = -lead(held ^ 1 << i, pool | 1 << i);
        best = max(best, result);
    }
    return memo[key] = best;
}

int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < 2 * n + m; i++) scanf("%d %d", &rankOf[i], &points[i]);
    printf("%d\n", lead((1 << (2 * n)) - 1, ((1 << m) - 1) << (2 * n)));
}
