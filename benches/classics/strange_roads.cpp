#include <cstdio>
#include <cstdlib>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
const int MOD = 1000000007;
int main() {
    int n, m, k;
    scanf("%d %d %d", &n, &m, &k);
    int S = 1 << (k + 1);
    vector<vector<int>> dp(m + 1, vector<int>(S));
    dp[0][0] = 1;
    for (int i = 0; i < n; i++) {
        for (int d = 1; d <= k && i + d < n; d++)
            for (int j = 0; j < m; j++)
                for (int s = 0; s < S; s++) {
                    int &r = dp[j + 1][s ^ 1 ^ 1 << d];
                    r = (r + dp[j][s]) % MOD;
                }
        vector<vector<int>> nx(m + 1, vector<int>(S));
        for (int j = 0; j <= m; j++)
            for (int s = 0; s < S; s += 2) nx[j][s >> 1] = dp[j][s];
        dp.swap(nx);
    }
    printf("%d\n", dp[m][0]);
}
