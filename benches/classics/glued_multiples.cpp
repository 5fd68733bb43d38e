#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    vector<vector<int>> to(n, vector<int>(k));
    for (int i = 0; i < n; i++) {
        long long a, shift = 10;
        cin >> a;
        while (shift <= a) shift *= 10;
        for (int r = 0; r < k; r++) to[i][r] = (r * shift + a) % k;
    }
    vector<long long> dp((size_t)k << n);
    dp[0] = 1;
    for (int s = 0; s < 1 << n; s++)
        for (int i = 0; i < n; i++) {
            if (s >> i & 1) continue;
            int t = s | 1 << i;
            for (int r = 0; r < k; r++) dp[t * k + to[i][r]] += dp[s * k + r];
        }
    cout << dp[((1 << n) - 1) * k] << "\n";
}
