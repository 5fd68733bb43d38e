#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
int main() {
    int n, k, a[16];
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    vector<int> load(1 << n);
    for (int s = 1; s < 1 << n; s++) load[s] = load[s & (s - 1)] + a[__builtin_ctz(s)];
    vector<vector<int>> dp(k + 1, load);
    for (int j = 2; j <= k; j++)
        for (int s = 0; s < 1 << n; s++) {
            int best = dp[j - 1][s];
            for (int t = s; t; t = (t - 1) & s) best = min(best, max(load[t], dp[j - 1][s ^ t]));
            dp[j][s] = best;
        }
    printf("%d\n", dp[k].back());
}
