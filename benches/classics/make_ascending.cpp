#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    const int INF = 1e9;
    int n;
    scanf("%d", &n);
    vector<int> a(n);
    for (int &x : a) scanf("%d", &x);
    int all = (1 << n) - 1;
    vector<int> total(all + 1, 0);
    for (int s = 1; s <= all; s++) total[s] = total[s & (s - 1)] + a[__builtin_ctz(s)];

    // cur[p][s]: the least sum of the last group, gathered at place p (from 1), with s used up.
    vector<vector<int>> cur(n + 1, vector<int>(all + 1, INF));
    cur[0][0] = 0;
    int most = 0;
    for (int groups = 1; groups <= n; groups++) {
        vector<vector<int>> next(n + 1, vector<int>(all + 1, INF));
        for (int p = 0; p < n; p++) {
            for (int s = 0; s < all; s++) {
                int last = cur[p][s];
                if (last == INF) continue;
                int rest = all ^ s;
                for (int t = rest; t >> p; t = (t - 1) & rest) {
                    if (total[t] <= last) continue;
                    int q = p + __builtin_ctz(t >> p) + 1;
                    next[q][s | t] = min(next[q][s | t], total[t]);
                }
            }
        }
        cur.swap(next);
        for (int p = 1; p <= n; p++) {
            if (cur[p][all] < INF) most = groups;
        }
    }
    printf("%d\n", n - most);
}
