#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int pre[100001][23], cnt[23];
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) {
        int b;
        scanf("%d", &b);
        for (int j = 0; j < m; j++) pre[i][j] = pre[i - 1][j];
        pre[i][b - 1]++;
        cnt[b - 1]++;
    }
    vector<int> dp(1 << m, 1e9), len(1 << m);
    dp[0] = 0;
    for (int s = 1; s < 1 << m; s++) {
        int r = len[s] = len[s & (s - 1)] + cnt[__builtin_ctz(s)];
        for (int b = 0; b < m; b++)
            if (s >> b & 1) dp[s] = min(dp[s], dp[s ^ 1 << b] + cnt[b] - (pre[r][b] - pre[r - cnt[b]][b]));
    }
    printf("%d\n", dp.back());
}
