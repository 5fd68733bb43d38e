#include <bits/stdc++.h>
using namespace std;
int n, m, value[6][6];
unordered_map<long long, int> memo;
int lead(long long taken, int line, bool byRow) {
    long long key = taken * 8 + line;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    int best = INT_MIN;
    for (int i = 0; i < (byRow ? m : n); i++) {
        int r = byRow ? line : i, c = byRow ? i : line;
        long long b = 1LL << (r * m + c);
        if (!(taken & b)) best = max(best, value[r][c] - lead(taken | b, i, !byRow));
    }
    return memo[key] = best == INT_MIN ? 0 : best;
}
int main() {
    cin >> n >> m;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) cin >> value[r][c];
    cout << lead(0, 0, true) << "\n";
}
