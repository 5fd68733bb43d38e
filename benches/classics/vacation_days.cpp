#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, m, k; cin >> n >> m >> k;
    int all = (1 << m) - 1;
    vector<int> dp(1 << m, -1), nx(1 << m);
    dp[0] = 0;
    while (n--) {
        int joy; cin >> joy;
        fill(nx.begin(), nx.end(), -1);
        for (int s = 0; s <= all; s++) if (dp[s] >= 0) {
            int t = s << 1 & all;
            nx[t] = max(nx[t], dp[s]);
            if (__builtin_popcount(t) < k) nx[t | 1] = max(nx[t | 1], dp[s] + joy);
        }
        swap(dp, nx);
    }
    cout << *max_element(dp.begin(), dp.end()) << "\n";
}
