#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
int main() {
    int n, t, m;
    scanf("%d %d %d", &n, &t, &m);
    vector<char> ok(1 << n, 1);
    while (m--) {
        int a, b;
        scanf("%d %d", &a, &b);
        int both = 1 << (a - 1) | 1 << (b - 1);
        for (int s = 0; s < 1 << n; s++)
            if ((s & both) == both) ok[s] = 0;
    }
    vector<vector<ll>> dp(1 << n, vector<ll>(t + 1));
    dp[0][0] = 1;
    for (int s = 1; s < 1 << n; s++) {
        int low = s & -s, rest = s ^ low;
        for (int u = rest;; u = (u - 1) & rest) {
            if (ok[u | low])
                for (int j = 0; j < t; j++) dp[s][j + 1] += dp[rest ^ u][j];
            if (!u) break;
        }
    }
    printf("%lld\n", dp.back()[t]);
}
