#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
const int MOD = 1000000007;
void add(int &a, int b) {
    a += b;
    if (a >= MOD) a -= MOD;
}
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<int> cur(1 << n), nxt(1 << n);
    cur[0] = 1;
    for (int c = 0; c < m; c++)
        for (int r = 0; r < n; r++) {
            fill(nxt.begin(), nxt.end(), 0);
            for (int s = 0; s < 1 << n; s++) {
                if (!cur[s]) continue;
                add(nxt[s ^ 1 << r], cur[s]);
                if (r + 1 < n && !(s >> r & 3)) add(nxt[s | 2 << r], cur[s]);
            }
            cur.swap(nxt);
        }
    printf("%d\n", cur[0]);
}
