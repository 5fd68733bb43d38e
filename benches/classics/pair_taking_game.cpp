#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
int main() {
    int n, a[22], b[22], v[22];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d %d", &a[i], &b[i], &v[i]);
    vector<pair<int, int>> moves;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            if (a[i] == a[j] || b[i] == b[j]) moves.push_back({1 << i | 1 << j, v[i] + v[j]});
    const int NONE = -1e9;
    vector<int> dp(1 << n);
    for (int s = 0; s < 1 << n; s++) {
        int best = NONE;
        for (auto [m, gain] : moves)
            if ((s & m) == m) best = max(best, gain - dp[s ^ m]);
        dp[s] = best == NONE ? 0 : best;
    }
    printf("%d\n", dp.back());
}
