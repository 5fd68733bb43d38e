#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, a[13][13];
    cin >> n;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> a[i][j];
    vector<vector<int>> bySize(n + 1);
    for (int s = 0; s < 1 << n; s++) bySize[__builtin_popcount(s)].push_back(s);
    vector<int> score(1 << 2 * n);
    for (int rows = 1; rows < 1 << n; rows++)
        for (int cols : bySize[__builtin_popcount(rows)]) {
            int best = INT_MIN;
            for (int x = rows; x; x &= x - 1) {
                int r = __builtin_ctz(x), worst = INT_MAX;
                for (int y = cols; y; y &= y - 1) {
                    int c = __builtin_ctz(y);
                    worst = min(worst, a[r][c] + score[(rows ^ 1 << r) << n | (cols ^ 1 << c)]);
                }
                best = max(best, worst);
            }
            score[rows << n | cols] = best;
        }
    cout << score.back() << "\n";
}
