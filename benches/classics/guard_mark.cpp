#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
typedef long long ll;
int main() {
    int n;
    ll H, h[24], w[24], s[24];
    scanf("%d %lld", &n, &H);
    for (int i = 0; i < n; i++) scanf("%lld %lld %lld", &h[i], &w[i], &s[i]);
    vector<ll> dp(1 << n);
    dp[0] = 1e18;
    ll ans = -1;
    for (int m = 1; m < 1 << n; m++) {
        ll best = -1e18, height = 0;
        for (int r = m; r; r &= r - 1) {
            int i = __builtin_ctz(r);
            height += h[i];
            best = max(best, min(dp[m ^ 1 << i] - w[i], s[i]));
        }
        dp[m] = best;
        if (height >= H) ans = max(ans, best);
    }
    if (ans < 0) puts("Mark is too tall");
    else printf("%lld\n", ans);
}
