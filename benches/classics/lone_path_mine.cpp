#include <algorithm>
#include <cstdio>
using namespace std;

const int NONE = -1e9;
int w[16][16], inside[1 << 16], kept[16], arrive[16][1 << 16];

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (scanf("%d", &w[i][j]) != 1) return 1;
    for (int s = 1; s < 1 << n; s++) {
        int i = __builtin_ctz(s);
        inside[s] = inside[s & (s - 1)];
        for (int j = i + 1; j < n; j++)
            if (s >> j & 1) inside[s] += w[i][j];
    }
    // kept[v] is the most weight kept within s when the path ends at v; arrive[v][s] adds the step from s to v.
    for (int s = 1; s < 1 << n; s += 2) {
        kept[0] = inside[s];
        for (int v = 1; v < n; v++) {
            int best = NONE;
            if (s >> v & 1) {
                int others = s ^ 1 ^ 1 << v;
                for (int t = others;; t = (t - 1) & others) {
                    int group = t | 1 << v;
                    best = max(best, arrive[v][s ^ group] + inside[group]);
                    if (t == 0) break;
                }
            }
            kept[v] = best < 0 ? NONE : best;
        }
        for (int v = 1; v < n; v++) {
            arrive[v][s] = NONE;
            for (int u = 0; u < n; u++)
                if (w[u][v] > 0) arrive[v][s] = max(arrive[v][s], kept[u] + w[u][v]);
        }
    }
    printf("%d\n", inside[(1 << n) - 1] - kept[n - 1]);
}
