#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    vector<int> x(n), y(n);
    for (int i = 0; i < n; i++) scanf("%d %d", &x[i], &y[i]);
    auto distance = [&](int a, int b) { return abs(x[a] - x[b]) + abs(y[a] - y[b]); };

    // dp[low % (k + 1)][seen / 2][last - low + k], where low is the first city not yet visited.
    const int INF = 1e9;
    vector dp(k + 1, vector<int>((1 << (k - 1)) * 2 * k, INF));
    auto at = [&](int low, int seen, int last) -> int & { return dp[low % (k + 1)][seen * k + last - low + k]; };
    at(1, 0, 0) = 0;
    for (int low = 1; low < n; low++)
        for (int seen = 0; seen < 1 << k; seen += 2)
            for (int last = max(0, low - k); last < min(n, low + k); last++) {
                int length = at(low, seen, last);
                if (length == INF) continue;
                at(low, seen, last) = INF;
                for (int rest = ~seen & ((1 << min(k, n - low)) - 1); rest; rest &= rest - 1) {
                    int j = __builtin_ctz(rest), now = seen | 1 << j, shift = __builtin_ctz(~now);
                    int &to = at(low + shift, now >> shift, low + j);
                    to = min(to, length + distance(last, low + j));
                }
            }
    int best = INF;
    for (int last = max(0, n - k); last < n; last++) best = min(best, at(n, 0, last) + distance(last, 0));
    printf("%d\n", best);
}
