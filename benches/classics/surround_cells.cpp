#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

// For each row, the sum of its values over every set of columns.
vector<vector<int>> readSums(int n, int m) {
    vector<vector<int>> sums(n, vector<int>(1 << m));
    for (auto &row : sums)
        for (int c = 0; c < m; c++) {
            int x = 0;
            if (scanf("%d", &x) != 1) return sums;
            for (int s = 0; s < 1 << c; s++) row[s | 1 << c] = row[s] + x;
        }
    return sums;
}

int main() {
    const int NONE = -1e9;
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    auto cost = readSums(n, m), benefit = readSums(n, m);
    int size = 1 << m, all = size - 1;
    auto flanked = [&](int here) { return (here << 1 | 1) & (here >> 1 | size >> 1); };
    // dp[here][above] is the best profit before the benefit of the row `here` is counted.
    vector<vector<int>> dp(size, vector<int>(size, NONE)), next = dp;
    for (int here = 0; here < size; here++) dp[here][all] = -cost[0][here];
    for (int r = 0; r + 1 < n; r++) {
        for (int here = 0; here < size; here++)
            for (int below = 0; below < size; below++) {
                int open = below & flanked(here), best = NONE;
                for (int above = 0; above < size; above++)
                    best = max(best, dp[here][above] + benefit[r][here | (above & open)]);
                next[below][here] = best - cost[r + 1][below];
            }
        dp.swap(next);
    }
    int best = NONE;
    for (int here = 0; here < size; here++)
        for (int above = 0; above < size; above++)
            best = max(best, dp[here][above] + benefit[n - 1][here | (above & flanked(here))]);
    printf("%d\n", best);
}
