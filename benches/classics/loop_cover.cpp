#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
const int MOD = 1000000007;
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    int size = 2 << m;
    vector<int> dp(size), nx(size);
    dp[0] = 1;
    for (int r = 0; r < n; r++) {
        char row[32];
        scanf("%s", row);
        for (int c = 0; c < m; c++) {
            int both = 3 << c;
            for (int s = 0; s < size; s++) {
                int plugs = s >> c & 3;
                if (row[c] == '#') nx[s] = plugs ? 0 : dp[s];
                else if (plugs == 0 || plugs == 3) nx[s] = dp[s ^ both];
                else nx[s] = (dp[s] + dp[s ^ both]) % MOD;
            }
            swap(dp, nx);
        }
        fill(nx.begin(), nx.end(), 0);
        for (int s = 0; s < 1 << m; s++) nx[s << 1] = dp[s];
        swap(dp, nx);
    }
    printf("%d\n", dp[0]);
}
