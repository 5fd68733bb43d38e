#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>
using namespace std;

struct Rect {
    int top, left, bottom, right, colour;
};

int main() {
    int n;
    scanf("%d", &n);
    vector<Rect> r(n);
    for (Rect &x : r) scanf("%d %d %d %d %d", &x.top, &x.left, &x.bottom, &x.right, &x.colour);
    vector<int> above(n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (r[j].bottom == r[i].top && r[j].left < r[i].right && r[i].left < r[j].right) above[i] |= 1 << j;

    const unsigned char INF = 100;
    array<unsigned char, 21> unreached;
    unreached.fill(INF);
    vector dp(1 << n, unreached);
    dp[0][0] = 0;
    int all = (1 << n) - 1;
    for (int s = 0; s < all; s++) {
        int least = *min_element(dp[s].begin(), dp[s].end());
        if (least == INF) continue;
        for (int i = 0; i < n; i++) {
            if (s >> i & 1 || above[i] & ~s) continue;
            int c = r[i].colour;
            unsigned char &to = dp[s | 1 << i][c];
            to = min<int>({to, dp[s][c], least + 1});
        }
    }
    printf("%d\n", *min_element(dp[all].begin(), dp[all].end()));
}
