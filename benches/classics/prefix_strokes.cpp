#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int MOD = 998244353;

void add(int &to, int x) {
    to += x;
    if (to >= MOD) to -= MOD;
}

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    // The index is twice the mask of columns that are all 1 so far, plus 1 if the current row is.
    vector<int> dp(2 << m), next(2 << m);
    dp.back() = 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int cell;
            if (scanf("%d", &cell) != 1) return 1;
            int last = c == m - 1, column = 2 << c;
            fill(next.begin(), next.end(), 0);
            for (int s = 0; s < 2 << m; s++) {
                if (dp[s] == 0) continue;
                if (cell != 1) add(next[(s & ~column & ~1) | last], dp[s]);
                if (cell != 0 && (s & (column | 1))) add(next[s | last], dp[s]);
            }
            dp.swap(next);
        }
    int total = 0;
    for (int ways : dp) add(total, ways);
    printf("%d\n", total);
}
