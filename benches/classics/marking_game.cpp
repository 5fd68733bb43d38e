#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
int h, w, n, down_[3][7], right_[3][7], p3[16];
vector<int> memo;
int score(int x) {
    int s = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            int i = r * w + c;
            if (r + 1 < h && (x >> i & 1) == (x >> (i + w) & 1)) s += down_[r][c];
            if (c + 1 < w && (x >> i & 1) == (x >> (i + 1) & 1)) s += right_[r][c];
        }
    return s;
}
int go(int x, int o, int code, int turn) {
    int &res = memo[code];
    if (res >= 0) return res;
    if (turn == n) return res = score(x);
    int best = turn % 2 ? 1e9 : -1;
    for (int i = 0; i < n; i++) {
        if ((x | o) >> i & 1) continue;
        if (turn % 2) best = min(best, go(x, o | 1 << i, code + 2 * p3[i], turn + 1));
        else best = max(best, go(x | 1 << i, o, code + p3[i], turn + 1));
    }
    return res = best;
}
int main() {
    scanf("%d %d", &h, &w);
    n = h * w;
    for (int r = 0; r + 1 < h; r++)
        for (int c = 0; c < w; c++) scanf("%d", &down_[r][c]);
    for (int r = 0; r < h; r++)
        for (int c = 0; c + 1 < w; c++) scanf("%d", &right_[r][c]);
    p3[0] = 1;
    for (int i = 1; i <= n; i++) p3[i] = p3[i - 1] * 3;
    memo.assign(p3[n], -1);
    int v = go(0, 0, 0, 0);
    printf("%d\n%d\n", v, score(0) - v);
}
