#include <bits/stdc++.h>
using namespace std;

int like[27][27];

int main() {
    int k;
    cin >> k;
    int n = 3 * k;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> like[i][j];
    int all = (1 << n) - 1;
    vector<int> dp(all + 1, -1);
    dp[0] = 0;
    for (int s = 0; s < all; s++) {
        if (dp[s] < 0) continue;
        int a = __builtin_ctz(~s);
        for (int b = a + 1; b < n; b++) {
            if (s >> b & 1) continue;
            for (int c = b + 1; c < n; c++) {
                if (s >> c & 1) continue;
                int &next = dp[s | 1 << a | 1 << b | 1 << c];
                next = max(next, dp[s] + like[a][b] * like[a][c] * like[b][c]);
            }
        }
    }
    cout << dp[all] << "\n";
}
