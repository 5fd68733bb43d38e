#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
#include <queue>
using namespace std;
typedef long long ll;
int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
char g[64][64];
struct Node { int r, c, shape, dist; };
// shape: two bits for the direction from each part to the next one.
int main() {
    int h, w, len, R[9], C[9], shape = 0;
    scanf("%d %d %d", &h, &w, &len);
    for (int i = 0; i < len; i++) scanf("%d %d", &R[i], &C[i]);
    for (int i = 0; i < h; i++) scanf("%s", g[i]);
    for (int i = 0; i + 1 < len; i++)
        for (int d = 0; d < 4; d++)
            if (R[i] + dr[d] == R[i + 1] && C[i] + dc[d] == C[i + 1]) shape |= d << 2 * i;
    int S = 1 << 2 * (len - 1);
    vector<bool> seen(h * w * S);
    queue<Node> q;
    q.push({R[0], C[0], shape, 0});
    seen[(R[0] * w + C[0]) * S + shape] = true;
    while (!q.empty()) {
        Node u = q.front();
        q.pop();
        if (u.r == 0 && u.c == 0) { printf("%d\n", u.dist); return 0; }
        for (int d = 0; d < 4; d++) {
            int r = u.r + dr[d], c = u.c + dc[d];
            if (r < 0 || r >= h || c < 0 || c >= w || g[r][c] == '#') continue;
            bool hit = false;
            for (int i = 0, y = u.r, x = u.c; i + 1 < len && !hit; i++) {
                int e = u.shape >> 2 * i & 3;
                y += dr[e], x += dc[e];
                hit = y == r && x == c;
            }
            if (hit) continue;
            int t = (u.shape << 2 | (d ^ 1)) & (S - 1), id = (r * w + c) * S + t;
            if (seen[id]) continue;
            seen[id] = true;
            q.push({r, c, t, u.dist + 1});
        }
    }
    puts("-1");
}
