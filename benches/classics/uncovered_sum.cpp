#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const long long NONE = -4e18;

int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    vector<long long> cur(1 << w, NONE), next(1 << w);
    cur[0] = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            long long a;
            scanf("%lld", &a);
            fill(next.begin(), next.end(), NONE);
            auto relax = [&](int t, long long value) { next[t] = max(next[t], value); };
            for (int s = 0; s < 1 << w; s++) {
                if (cur[s] == NONE) continue;
                if (s >> c & 1) {
                    relax(s ^ 1 << c, cur[s]);
                    continue;
                }
                relax(s, cur[s] + a);
                if (r + 1 < h) relax(s | 1 << c, cur[s]);
                if (c + 1 < w && !(s >> (c + 1) & 1)) relax(s | 1 << (c + 1), cur[s]);
            }
            cur.swap(next);
        }
    printf("%lld\n", cur[0]);
}
