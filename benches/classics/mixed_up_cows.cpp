#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    vector<int> serial(n);
    for (int &x : serial) scanf("%d", &x);
    vector<long long> dp((size_t)n << n);
    for (int i = 0; i < n; i++) dp[(1 << i) * n + i] = 1;
    for (int s = 1; s < 1 << n; s++)
        for (int last = 0; last < n; last++) {
            long long ways = dp[s * n + last];
            if (!ways) continue;
            for (int i = 0; i < n; i++)
                if (!(s >> i & 1) && abs(serial[i] - serial[last]) > k) dp[(s | 1 << i) * n + i] += ways;
        }
    long long total = 0;
    for (int i = 0; i < n; i++) total += dp[((1 << n) - 1) * n + i];
    printf("%lld\n", total);
}
