#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int INF = 1e9;
int demand[20], dist[21][21];

int main() {
    int n, capacity;
    scanf("%d %d", &n, &capacity);
    for (int i = 0; i < n; i++) scanf("%d", &demand[i]);
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= n; j++) scanf("%d", &dist[i][j]);
    vector<int> load(1 << n), trip(1 << n, INF), best(1 << n, INF), path((size_t)n << n, INF);
    for (int s = 1; s < 1 << n; s++) {
        load[s] = load[s & (s - 1)] + demand[__builtin_ctz(s)];
        if (load[s] > capacity) continue;
        for (int last = 0; last < n; last++) {
            if (!(s >> last & 1)) continue;
            int rest = s ^ 1 << last, cost = rest ? INF : dist[n][last];
            for (int p = 0; p < n; p++)
                if (rest >> p & 1) cost = min(cost, path[rest * n + p] + dist[p][last]);
            path[s * n + last] = cost;
            trip[s] = min(trip[s], cost + dist[last][n]);
        }
    }
    best[0] = 0;
    for (int s = 1; s < 1 << n; s++) {
        int low = s & -s, rest = s ^ low, cost = INF;
        for (int t = rest;; t = (t - 1) & rest) {
            cost = min(cost, trip[t | low] + best[rest ^ t]);
            if (!t) break;
        }
        best[s] = cost;
    }
    printf("%d\n", best.back());
}
