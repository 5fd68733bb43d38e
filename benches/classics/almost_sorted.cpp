#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
const int MOD = 998244353;
int main() {
    int n, d;
    scanf("%d %d", &n, &d);
    vector<int> cur(1 << 2 * d), nxt(1 << 2 * d);
    cur[(1 << d) - 1] = 1;
    for (int i = 1; i <= n; i++) {
        int a;
        scanf("%d", &a);
        fill(nxt.begin(), nxt.end(), 0);
        for (int s = 0; s < 1 << 2 * d; s++) {
            if (!cur[s]) continue;
            for (int j = 0; j <= 2 * d; j++) {
                int v = i - d + j, t = s | 1 << j;
                if (t == s || !(t & 1) || v > n || (a != -1 && a != v)) continue;
                int &r = nxt[t >> 1];
                r += cur[s];
                if (r >= MOD) r -= MOD;
            }
        }
        cur.swap(nxt);
    }
    printf("%d\n", cur[(1 << d) - 1]);
}
