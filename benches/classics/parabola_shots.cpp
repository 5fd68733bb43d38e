#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> x(n), y(n);
    for (int i = 0; i < n; i++) scanf("%lld %lld", &x[i], &y[i]);
    vector hit(n, vector<int>(n));
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            hit[i][j] = 1 << i;
            long long d = x[i] * x[j] * (x[i] - x[j]);
            long long a = y[i] * x[j] - y[j] * x[i], b = y[j] * x[i] * x[i] - y[i] * x[j] * x[j];
            if (a * d >= 0) continue;
            for (int k = 0; k < n; k++)
                if (a * x[k] * x[k] + b * x[k] == d * y[k]) hit[i][j] |= 1 << k;
        }
    const int INF = 1e9;
    int all = (1 << n) - 1;
    vector<int> dp(all + 1, INF);
    dp[0] = 0;
    for (int s = 0; s < all; s++) {
        if (dp[s] == INF) continue;
        int i = __builtin_ctz(~s);
        for (int j = i; j < n; j++) dp[s | hit[i][j]] = min(dp[s | hit[i][j]], dp[s] + 1);
    }
    printf("%d\n", dp[all]);
}
