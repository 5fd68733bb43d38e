#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
const int MOD = 100000;
// Counts the bad flags and subtracts. State: (JO marks of the last w - 1 cells) * 2 + (last cell is J).
int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    int S = 1 << w, total = 1;
    vector<int> dp(S), nx(S);
    dp[0] = 1;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            int a;
            scanf("%d", &a);
            if (a == 3) total = total * 3 % MOD;
            fill(nx.begin(), nx.end(), 0);
            for (int s = 0; s < S; s++) {
                if (!dp[s]) continue;
                int jo = s >> 1, j = s & 1;
                for (int x = 0; x < 3; x++) {
                    if (a != 3 && a != x) continue;
                    if (x == 2 && (jo >> (w - 2) & 1)) continue;
                    int t = ((jo << 1 | (j && x == 1)) << 1 | (x == 0 && c < w - 1)) & (S - 1);
                    nx[t] = (nx[t] + dp[s]) % MOD;
                }
            }
            dp.swap(nx);
        }
    for (int v : dp) total = (total - v + MOD) % MOD;
    printf("%d\n", total);
}
