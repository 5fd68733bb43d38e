#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    int S = 1 << (w + 1);
    vector<int> dp(S, -1), nx(S);
    dp[0] = 0;
    for (int r = 0; r < h; r++) {
        char row[32];
        scanf("%s", row);
        for (int c = 0; c < w; c++) {
            fill(nx.begin(), nx.end(), -1);
            for (int s = 0; s < S; s++) {
                if (dp[s] < 0) continue;
                int t = s << 1 & (S - 1);
                nx[t] = max(nx[t], dp[s]);
                if (row[c] == '#') continue;
                if (c > 0 && ((s & 1) || (s >> w & 1))) continue;
                if (c < w - 1 && (s >> (w - 2) & 1)) continue;
                nx[t | 1] = max(nx[t | 1], dp[s] + 1);
            }
            dp.swap(nx);
        }
    }
    printf("%d\n", *max_element(dp.begin(), dp.end()));
}
