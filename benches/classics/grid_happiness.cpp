#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int m, n, A, B;
    scanf("%d %d %d %d", &m, &n, &A, &B);
    const int base[3] = {0, 120, 40}, meet[3][3] = {{0, 0, 0}, {0, -60, -10}, {0, -10, 40}}, NEG = -1e9;
    int P = 1;
    for (int i = 0; i < n; i++) P *= 3;
    auto at = [&](int s, int a, int b) { return (s * (A + 1) + a) * (B + 1) + b; };
    vector<int> cur(P * (A + 1) * (B + 1), NEG), nxt(cur.size());
    cur[0] = 0;
    for (int cell = 0; cell < m * n; cell++) {
        fill(nxt.begin(), nxt.end(), NEG);
        for (int s = 0; s < P; s++) {
            int up = s / (P / 3), left = cell % n ? s % 3 : 0;
            for (int c = 0; c < 3; c++) {
                int t = s % (P / 3) * 3 + c, gain = base[c] + meet[c][up] + meet[c][left];
                int da = c == 1, db = c == 2;
                for (int a = 0; a + da <= A; a++)
                    for (int b = 0; b + db <= B; b++) {
                        int v = cur[at(s, a, b)];
                        if (v == NEG) continue;
                        int &r = nxt[at(t, a + da, b + db)];
                        r = max(r, v + gain);
                    }
            }
        }
        cur.swap(nxt);
    }
    printf("%d\n", *max_element(cur.begin(), cur.end()));
}
