#include <bits/stdc++.h>
using namespace std;

int readMask(int w, char one = '1') {
    int m = 0;
    for (int i = 0; i < w; i++) {
        char c;
        cin >> c;
        if (c == one) m |= 1 << i;
    }
    return m;
}

int main() {
    int n, m;
    cin >> n >> m;
    vector<int> worth(m), plain(m), negated(m), p3(n + 1, 1), code(1 << n);
    for (int j = 0; j < m; j++) {
        cin >> worth[j];
        plain[j] = readMask(n);
        negated[j] = readMask(n);
    }
    for (int i = 1; i <= n; i++) p3[i] = 3 * p3[i - 1];
    for (int s = 1; s < 1 << n; s++) code[s] = code[s & (s - 1)] + p3[__builtin_ctz(s)];
    // A ternary digit is 0 for unset, 1 for false and 2 for true.
    vector<int> dp(p3[n]);
    int all = (1 << n) - 1;
    for (int set = all; set >= 0; set--)
        for (int ones = set;; ones = (ones - 1) & set) {
            int at = code[set] + code[ones], best = 0;
            if (set == all) {
                for (int j = 0; j < m; j++)
                    if ((plain[j] & ones) || (negated[j] & ~ones)) best += worth[j];
            } else {
                bool second = __builtin_parity(set);
                if (second) best = INT_MAX;
                for (int r = all ^ set; r; r &= r - 1) {
                    int p = p3[__builtin_ctz(r)], a = dp[at + p], b = dp[at + 2 * p];
                    best = second ? min({best, a, b}) : max({best, a, b});
                }
            }
            dp[at] = best;
            if (!ones) break;
        }
    cout << dp[0] << "\n";
}
