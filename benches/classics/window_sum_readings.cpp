#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;

int main() {
    int n, k, e, r;
    cin >> n >> k >> e >> r;
    int all = (1 << k) - 1;
    vector<int> dp(1 << k), nx(1 << k);
    for (int s = 0; s <= all; s++) dp[s] = abs(__builtin_popcount(s) - r) <= e;
    for (int i = 1; i < n; i++) {
        cin >> r;
        fill(nx.begin(), nx.end(), 0);
        for (int s = 0; s <= all; s++) {
            if (!dp[s]) continue;
            for (int c = 0; c < 2; c++) {
                int t = (s << 1 | c) & all;
                if (abs(__builtin_popcount(t) - r) > e) continue;
                nx[t] += dp[s];
                if (nx[t] >= MOD) nx[t] -= MOD;
            }
        }
        swap(dp, nx);
    }
    cout << accumulate(dp.begin(), dp.end(), 0LL) % MOD << "\n";
}
