#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int n, x, w[24];
    scanf("%d %d", &n, &x);
    for (int i = 0; i < n; i++) scanf("%d", &w[i]);
    vector<pair<int, int>> dp(1 << n);
    dp[0] = {1, 0};
    for (int s = 1; s < 1 << n; s++) {
        pair<int, int> best = {n + 1, 0};
        for (int r = s; r; r &= r - 1) {
            int i = __builtin_ctz(r);
            auto p = dp[s ^ 1 << i];
            if (p.second + w[i] <= x) p.second += w[i];
            else p = {p.first + 1, w[i]};
            best = min(best, p);
        }
        dp[s] = best;
    }
    printf("%d\n", dp.back().first);
}
