#include <bits/stdc++.h>
using namespace std;

int cnt[18][26], dp[1 << 18];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++)
        for (int &x : cnt[i]) cin >> x;
    for (int s = 1; s < 1 << n; s++) {
        int low[26];
        fill(low, low + 26, INT_MAX);
        for (int i = 0; i < n; i++)
            if (s >> i & 1)
                for (int c = 0; c < 26; c++) low[c] = min(low[c], cnt[i][c]);
        int common = accumulate(low, low + 26, 0), rest = s & (s - 1);
        if (!rest) {
            dp[s] = common;
            continue;
        }
        int best = INT_MAX;
        for (int t = rest; t; t = (t - 1) & rest) best = min(best, dp[t] + dp[s ^ t]);
        dp[s] = best - common;
    }
    cout << dp[(1 << n) - 1] + 1 << "\n";
}
