#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    int across = (n + 1) * m, edges = across + n * (m + 1);
    vector<vector<pair<int, int>>> boxes(edges);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int v, mask = 0, left = across + r * (m + 1) + c;
            scanf("%d", &v);
            int sides[4] = {r * m + c, (r + 1) * m + c, left, left + 1};
            for (int e : sides) mask |= 1 << e;
            for (int e : sides) boxes[e].push_back({mask, v});
        }
    int full = (1 << edges) - 1;
    vector<int> dp(full + 1);
    for (int s = full - 1; s >= 0; s--) {
        int best = -1e9;
        for (int e = 0; e < edges; e++) {
            if (s >> e & 1) continue;
            int t = s | 1 << e, gain = 0;
            for (auto [mask, v] : boxes[e])
                if ((t & mask) == mask) gain += v;
            best = max(best, gain ? gain + dp[t] : -dp[t]);
        }
        dp[s] = best;
    }
    printf("%d\n", dp[0]);
}
