#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
const int MOD = 998244353;
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> rules(n + 1);
    while (m--) {
        int x, y, z;
        scanf("%d %d %d", &x, &y, &z);
        rules[x].push_back({y, z});
    }
    vector<int> dp(1 << n);
    dp[0] = 1;
    for (int s = 1; s < 1 << n; s++) {
        bool ok = true;
        for (auto [y, z] : rules[__builtin_popcount(s)])
            if (__builtin_popcount(s & ((1 << y) - 1)) > z) { ok = false; break; }
        if (!ok) continue;
        ll sum = 0;
        for (int i = 0; i < n; i++)
            if (s >> i & 1) sum += dp[s ^ 1 << i];
        dp[s] = sum % MOD;
    }
    printf("%d\n", dp.back());
}
