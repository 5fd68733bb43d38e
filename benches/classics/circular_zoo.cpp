#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int happy[10000][256], dp[2][256];
int w, n;
int readMask() {
    char b[16];
    scanf("%s", b);
    int m = 0;
    for (int i = 0; i < w; i++) m |= (b[i] - '0') << i;
    return m;
}
int main() {
    scanf("%d %d", &w, &n);
    int size = 1 << w, half = size / 2;
    for (int i = 0; i < n; i++) {
        int k;
        scanf("%d", &k);
        while (k--) {
            int fears = readMask(), likes = readMask();
            for (int s = 0; s < size; s++)
                if ((fears & s) || (likes & ~s)) happy[i][s]++;
        }
    }
    int ans = 0;
    for (int first = 0; first < size; first++) {
        fill(dp[0], dp[0] + size, -1000000000);
        dp[0][first] = 0;
        for (int i = 0; i < n; i++) {
            int *cur = dp[i & 1], *nx = dp[~i & 1];
            for (int s = 0; s < size; s++) {
                int p = (s & (half - 1)) << 1;
                nx[s] = max(cur[p], cur[p | 1]) + happy[i][s];
            }
        }
        ans = max(ans, dp[n & 1][first]);
    }
    printf("%d\n", ans);
}
