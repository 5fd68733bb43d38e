#include <bits/stdc++.h>
using namespace std;

int rate[21], dist[21][21];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++) cin >> rate[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> dist[i][j];
    const long long INF = 1e18;
    int all = (1 << n) - 1;
    vector<long long> dp((size_t)n << n, INF);
    dp[n] = 0;
    for (int s = 1; s <= all; s += 2) {
        long long waiting = 0;
        for (int i = 0; i < n; i++)
            if (!(s >> i & 1)) waiting += rate[i];
        for (int at = 0; at < n; at++) {
            long long cur = dp[s * n + at];
            if (cur == INF) continue;
            for (int to = 0; to < n; to++) {
                if (s >> to & 1) continue;
                long long &next = dp[(s | 1 << to) * n + to];
                next = min(next, cur + dist[at][to] * waiting);
            }
        }
    }
    cout << *min_element(dp.end() - n, dp.end()) << "\n";
}
