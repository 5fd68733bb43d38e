#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<long long> a(n), b(m);
    for (auto &x : a) cin >> x;
    for (auto &x : b) cin >> x;
    vector<vector<int>> finish(m, vector<int>(n + 2, n + 1));
    for (int j = 0; j < m; j++)
        for (int i = 0, e = 1; i < n; i++) {
            e = max(e, i + 1);
            while (e <= n && a[e - 1] * (e - i) < b[j]) e++;
            finish[j][i] = e;
        }
    vector<int> dp(1 << m);
    for (int s = 1; s < 1 << m; s++) {
        int best = n + 1;
        for (int r = s; r; r &= r - 1) {
            int j = __builtin_ctz(r);
            best = min(best, finish[j][dp[s ^ 1 << j]]);
        }
        dp[s] = best;
    }
    cout << (dp.back() <= n ? dp.back() : -1) << "\n";
}
