#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
int main() {
    int n;
    ll x, y, a[22], b[22];
    scanf("%d %lld %lld", &n, &x, &y);
    for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
    for (int i = 0; i < n; i++) scanf("%lld", &b[i]);
    vector<ll> dp(1 << n, (ll)4e18);
    dp[0] = 0;
    for (int s = 0; s < 1 << n; s++) {
        int k = __builtin_popcount(s), before = 0;
        for (int i = 0; i < n; i++) {
            if (s >> i & 1) continue;
            dp[s | 1 << i] = min(dp[s | 1 << i], dp[s] + x * llabs(a[i] - b[k]) + y * before);
            before++;
        }
    }
    printf("%lld\n", dp.back());
}
