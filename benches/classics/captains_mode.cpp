#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int n, m, s[100], team[24];
    char kind[24];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &s[i]);
    sort(s, s + n, greater<int>());
    scanf("%d", &m);
    for (int i = 0; i < m; i++) scanf(" %c %d", &kind[i], &team[i]);
    vector<int> dp(1 << m);  // indexed by the free heroes
    for (int f = 1; f < 1 << m; f++) {
        int turn = m - __builtin_popcount(f), sign = team[turn] == 1 ? 1 : -1, best = -1e9;
        for (int r = f; r; r &= r - 1) {
            int h = __builtin_ctz(r);
            best = max(best, sign * dp[f ^ 1 << h] + (kind[turn] == 'p' ? s[h] : 0));
        }
        dp[f] = sign * best;
    }
    printf("%d\n", dp.back());
}
