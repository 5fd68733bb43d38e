#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
const int INF = 1e9;
// Base-3 profile: 0 covered, 1 depot, 2 not yet covered.
int main() {
    int n, m, p[14] = {1};
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= m; i++) p[i] = p[i - 1] * 3;
    vector<int> dp(p[m], INF), nx(p[m]);
    dp[0] = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int price;
            scanf("%d", &price);
            fill(nx.begin(), nx.end(), INF);
            for (int s = 0; s < p[m]; s++) {
                if (dp[s] == INF) continue;
                int up = s / p[c] % 3, left = c ? s / p[c - 1] % 3 : 0;
                int base = s - up * p[c];
                int t = base + p[c] - (left == 2 ? 2 * p[c - 1] : 0);
                nx[t] = min(nx[t], dp[s] + price);
                if (up != 2) {
                    t = base + (up == 1 || left == 1 ? 0 : 2 * p[c]);
                    nx[t] = min(nx[t], dp[s]);
                }
            }
            swap(dp, nx);
        }
    int ans = INF;
    for (int s = 0; s < 1 << m; s++) {
        int t = 0;
        for (int c = 0; c < m; c++)
            if (s >> c & 1) t += p[c];
        ans = min(ans, dp[t]);
    }
    printf("%d\n", ans);
}
