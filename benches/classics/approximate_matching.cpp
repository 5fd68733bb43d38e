#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;

int main() {
    int n, k, e;
    string s;
    cin >> n >> k >> e >> s;
    int pattern = 0;
    for (int i = 0; i < k; i++) pattern |= (s[i] - '0') << i;

    // dp[w]: texts with no match so far whose last k letters are w.
    vector<int> dp(1 << k), nxt(1 << k);
    dp[0] = 1;
    long long matched = 0;
    for (int i = 0; i < n; i++) {
        fill(nxt.begin(), nxt.end(), 0);
        matched *= 2;
        for (int w = 0; w < 1 << k; w++) {
            if (!dp[w]) continue;
            for (int c = 0; c < 2; c++) {
                int to = w >> 1 | c << (k - 1);
                if (i >= k - 1 && __builtin_popcount(to ^ pattern) <= e) {
                    matched += dp[w];
                } else {
                    nxt[to] += dp[w];
                    if (nxt[to] >= MOD) nxt[to] -= MOD;
                }
            }
        }
        matched %= MOD;
        swap(dp, nxt);
    }
    cout << matched << "\n";
}
