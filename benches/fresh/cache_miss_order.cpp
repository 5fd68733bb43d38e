#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<int> reads(n);
    int all = 0;
    for (int &r : reads) {
        for (int j = 0; j < m; j++) {
            char c;
            cin >> c;
            if (c == '1') r |= 1 << j;
        }
        all |= r;
    }
    const int INF = 1e9;
    vector<int> dp(1 << m, INF);
    dp[0] = 0;
    for (int s = 0; s < 1 << m; s++) {
        if (dp[s] == INF) continue;
        for (int r : reads) {
            int k = __builtin_popcount(r & ~s);
            if (k > 0) dp[s | r] = min(dp[s | r], dp[s] + k * k);
        }
    }
    cout << dp[all] << "\n";
}
