#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
typedef long long ll;
ll a[20][20];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) scanf("%lld", &a[i][j]);
    vector<ll> score(1 << n), dp(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int i = __builtin_ctz(s), low = 1 << i, rest = s ^ low;
        score[s] = score[rest];
        for (int j = 0; j < n; j++)
            if (rest >> j & 1) score[s] += a[i][j];
        ll best = score[s];
        for (int t = rest; t; t = (t - 1) & rest) best = max(best, dp[t] + score[s ^ t]);
        dp[s] = best;
    }
    printf("%lld\n", dp.back());
}
