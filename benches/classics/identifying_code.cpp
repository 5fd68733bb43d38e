#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, r;
    cin >> n >> r;
    vector<int> price(n);
    for (int &x : price) cin >> x;

    const int INF = 1e9;
    int size = 1 << (2 * r + 1);
    vector<int> dp(size, INF), nxt(size);
    dp[0] = 0;
    // Deciding place i completes the range of room i - r.
    for (int i = 0; i < n + r; i++) {
        fill(nxt.begin(), nxt.end(), INF);
        for (int w = 0; w < size; w++) {
            if (dp[w] == INF) continue;
            int to = w << 1 & (size - 1);
            if (i < n) nxt[to | 1] = min(nxt[to | 1], dp[w] + price[i]);
            bool heard = i < r || to != 0;
            bool distinct = i <= r || (w >> 2 * r & 1);
            if (heard && distinct) nxt[to] = min(nxt[to], dp[w]);
        }
        swap(dp, nxt);
    }
    int best = *min_element(dp.begin(), dp.end());
    cout << (best == INF ? -1 : best) << "\n";
}
