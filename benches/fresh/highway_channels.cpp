#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, c, k;
    cin >> n >> c >> k;
    vector<int> gap(k), price(c);
    for (int &g : gap) cin >> g;
    vector<vector<int>> banned(k, vector<int>(c));
    int size = 1;
    for (int d = 0; d < k; d++) {
        size *= c;
        for (int x = 0; x < c; x++)
            for (int y = 0; y < c; y++)
                if (abs(x - y) < gap[d]) banned[d][x] |= 1 << y;
    }
    // A state holds the last k channels in base c, the latest in the lowest digit.
    const int INF = 1e9;
    vector<int> dp(size, INF), next(size);
    dp[0] = 0;
    for (int i = 0; i < n; i++) {
        for (int &p : price) cin >> p;
        fill(next.begin(), next.end(), INF);
        for (int s = 0; s < size; s++) {
            if (dp[s] == INF) continue;
            int allowed = (1 << c) - 1;
            for (int d = 0, t = s; d < min(k, i); d++, t /= c) allowed &= ~banned[d][t % c];
            int shifted = s * c % size;
            for (; allowed; allowed &= allowed - 1) {
                int x = __builtin_ctz(allowed);
                next[shifted + x] = min(next[shifted + x], dp[s] + price[x]);
            }
        }
        swap(dp, next);
    }
    int best = *min_element(dp.begin(), dp.end());
    cout << (best == INF ? -1 : best) << "\n";
}
