#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
const int MOD = 998244353;
int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    vector<char> pal(1 << k, 1);
    for (int s = 0; s < 1 << k; s++)
        for (int i = 0; i < k; i++)
            if ((s >> i & 1) != (s >> (k - 1 - i) & 1)) pal[s] = 0;
    int S = 1 << (k - 1);
    vector<int> dp(S), nx(S);
    dp[0] = 1;
    for (int i = 0; i < n; i++) {
        int a;
        scanf("%d", &a);
        fill(nx.begin(), nx.end(), 0);
        for (int s = 0; s < S; s++) {
            if (!dp[s]) continue;
            for (int c = 0; c < 2; c++) {
                if (a != 2 && a != c) continue;
                int t = s << 1 | c;
                if (i >= k - 1 && pal[t]) continue;
                t &= S - 1;
                nx[t] = (nx[t] + dp[s]) % MOD;
            }
        }
        dp.swap(nx);
    }
    ll ans = 0;
    for (int v : dp) ans += v;
    printf("%lld\n", ans % MOD);
}
