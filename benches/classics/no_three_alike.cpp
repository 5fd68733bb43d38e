#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int MOD = 1000000007;

int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    int all = (1 << 2 * w) - 1;
    vector<int> cur(all + 1), next(all + 1);
    cur[0] = 1;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            int given;
            scanf("%d", &given);
            fill(next.begin(), next.end(), 0);
            for (int s = 0; s <= all; s++) {
                if (!cur[s]) continue;
                for (int v = 0; v < 2; v++) {
                    if (given != 2 && given != v) continue;
                    if (c >= 2 && (s & 1) == v && (s >> 1 & 1) == v) continue;
                    if (r >= 2 && (s >> (w - 1) & 1) == v && (s >> (2 * w - 1) & 1) == v) continue;
                    int &to = next[(s << 1 | v) & all];
                    to += cur[s];
                    if (to >= MOD) to -= MOD;
                }
            }
            cur.swap(next);
        }
    long long total = 0;
    for (int ways : cur) total += ways;
    printf("%lld\n", total % MOD);
}
