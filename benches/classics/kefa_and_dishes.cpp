#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
typedef long long ll;
ll a[20], bonus[20][20];
int main() {
    int n, m, k;
    scanf("%d %d %d", &n, &m, &k);
    for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
    while (k--) {
        int x, y;
        ll c;
        scanf("%d %d %lld", &x, &y, &c);
        bonus[x - 1][y - 1] = c;
    }
    vector<ll> dp((size_t)n << n);
    ll ans = 0;
    for (int s = 1; s < 1 << n; s++) {
        int c = __builtin_popcount(s);
        if (c > m) continue;
        for (int r = s; r; r &= r - 1) {
            int j = __builtin_ctz(r), p = s ^ 1 << j;
            ll best = 0;
            for (int q = p; q; q &= q - 1) {
                int i = __builtin_ctz(q);
                best = max(best, dp[p * n + i] + bonus[i][j]);
            }
            dp[s * n + j] = best + a[j];
            if (c == m) ans = max(ans, best + a[j]);
        }
    }
    printf("%lld\n", ans);
}
