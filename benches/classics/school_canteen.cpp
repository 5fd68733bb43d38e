#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
const int W = 11, L = 2 * W, INF = 1e9;
int t[5000], b[5000];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d", &t[i], &b[i]);
    // cur[s * L + k]: served window s from student i; the last served was i + k - W.
    vector<int> cur(L << W, INF), nxt(L << W);
    cur[W - 1] = 0;
    for (int i = 0; i < n; i++) {
        fill(nxt.begin(), nxt.end(), INF);
        for (int s = 0; s < 1 << W; s++)
            for (int k = 0; k < L; k++) {
                int v = cur[s * L + k], last = i + k - W;
                if (v == INF) continue;
                if (s & 1) {
                    int &r = nxt[(s >> 1) * L + k - 1];
                    r = min(r, v);
                    continue;
                }
                int limit = n - 1 - i;
                for (int j = 0; j <= limit; j++) {
                    if (s >> j & 1) continue;
                    limit = min(limit, j + b[i + j]);
                    int &r = cur[(s | 1 << j) * L + j + W];
                    r = min(r, v + (last < 0 ? 0 : t[last] ^ t[i + j]));
                }
            }
        cur.swap(nxt);
    }
    printf("%d\n", *min_element(cur.begin(), cur.begin() + L));
}
