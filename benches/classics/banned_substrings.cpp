#include <bits/stdc++.h>
using namespace std;
const int P = 998244353;
int main() {
    int n, m, w; cin >> n >> m >> w;
    // shortest[s]: the length of the shortest banned word that the window s ends with
    vector<int> shortest(1 << w, INT_MAX);
    while (m--) {
        int len, v = 0; string t; cin >> len >> t;
        for (char ch : t) v = v * 2 + (ch == 'b');
        for (int s = v; s < 1 << w; s += 1 << len) shortest[s] = min(shortest[s], len);
    }
    vector<int> dp(1 << w), nx(1 << w);
    dp[0] = 1;
    for (int i = 1; i <= n; i++) {
        for (int s = 0; s < 1 << w; s++) {
            int v = dp[s >> 1] + dp[s >> 1 | 1 << (w - 1)];
            if (v >= P) v -= P;
            nx[s] = shortest[s] <= i ? 0 : v;
        }
        swap(dp, nx);
    }
    cout << accumulate(dp.begin(), dp.end(), 0LL) % P << "\n";
}
