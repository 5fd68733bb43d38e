#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<int> all(n), bal;
    while (m--) {
        int a, b, x;
        scanf("%d %d %d", &a, &b, &x);
        all[a] += x;
        all[b] -= x;
    }
    for (int x : all)
        if (x) bal.push_back(x);
    n = bal.size();
    vector<int> sum(1 << n), dp(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        sum[s] = sum[s & (s - 1)] + bal[__builtin_ctz(s)];
        int best = 0;
        for (int i = 0; i < n; i++)
            if (s >> i & 1) best = max(best, dp[s ^ 1 << i]);
        dp[s] = best + (sum[s] == 0);
    }
    printf("%d\n", n - dp.back());
}
