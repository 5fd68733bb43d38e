#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int held[24][8];
int main() {
    int G, n, S;
    scanf("%d %d %d", &G, &n, &S);
    for (int b = 0; b < n; b++) {
        int k, c;
        scanf("%d", &k);
        while (k--) scanf("%d", &c), held[b][c - 1]++;
    }
    int all = (1 << n) - 1;
    vector<int> stones(1 << n), dp(1 << n);
    for (int s = all; s >= 0; s--) {
        int pot[8] = {};
        for (int r = s; r; r &= r - 1)
            for (int c = 0; c < 8; c++) pot[c] += held[__builtin_ctz(r)][c];
        for (int c = 0; c < G; c++) stones[s] += pot[c] / S;
        if (s == all) continue;
        int best = -1e9;
        for (int r = all ^ s; r; r &= r - 1) {
            int t = s | (r & -r), made = stones[t] - stones[s];
            best = max(best, made ? made + dp[t] : -dp[t]);
        }
        dp[s] = best;
    }
    printf("%d\n", dp[0]);
}
