#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>
using namespace std;

int a[24], g[24][24];

int main() {
    int n;
    scanf("%d", &n);
    int m = 2 * n;
    for (int i = 0; i < m; i++) scanf("%d", &a[i]);
    for (int i = 0; i < m; i++)
        for (int j = 0; j < m; j++) g[i][j] = gcd(a[i], a[j]);
    vector<int> dp(1 << m);
    for (int s = 0; s < 1 << m; s++) {
        int taken = __builtin_popcount(s);
        if (taken % 2) continue;
        int k = taken / 2 + 1;
        for (int i = 0; i < m; i++) {
            if (s >> i & 1) continue;
            for (int j = i + 1; j < m; j++) {
                if (s >> j & 1) continue;
                int t = s | 1 << i | 1 << j;
                dp[t] = max(dp[t], dp[s] + k * g[i][j]);
            }
        }
    }
    printf("%d\n", dp.back());
}
