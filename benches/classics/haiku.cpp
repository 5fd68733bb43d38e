#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
const int MOD = 1000000007;
int main() {
    int n, x, y, z;
    scanf("%d %d %d %d", &n, &x, &y, &z);
    int size = 1 << (x + y + z);
    int pat = 1 << (z - 1) | 1 << (y + z - 1) | 1 << (x + y + z - 1);
    vector<int> dp(size), nx(size);
    dp[0] = 1;
    long long ans = 1;
    for (int i = 0; i < n; i++) {
        ans = ans * 10 % MOD;
        fill(nx.begin(), nx.end(), 0);
        for (int s = 0; s < size; s++) {
            if (!dp[s]) continue;
            for (int v = 1; v <= 10; v++) {
                int t = (s << v | 1 << (v - 1)) & (size - 1);
                if ((t & pat) != pat) nx[t] = (nx[t] + dp[s]) % MOD;
            }
        }
        swap(dp, nx);
    }
    for (int v : dp) ans = (ans - v + MOD) % MOD;
    printf("%lld\n", ans);
}
