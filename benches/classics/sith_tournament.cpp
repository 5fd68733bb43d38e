#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    double p[20][20];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> p[i][j];
    vector<double> win((size_t)n << n);
    win[0] = 1;
    for (int s = 1; s < 1 << n; s++)
        for (int c = 0; c < n; c++) {
            if (s >> c & 1) continue;
            double best = 0;
            for (int r = s; r; r &= r - 1) {
                int j = __builtin_ctz(r), t = s ^ 1 << j;
                best = max(best, p[c][j] * win[t * n + c] + p[j][c] * win[t * n + j]);
            }
            win[s * n + c] = best;
        }
    double ans = 0;
    for (int i = 0; i < n; i++) ans = max(ans, win[(((1 << n) - 1) ^ 1 << i) * n + i]);
    printf("%.9f\n", ans);
}
