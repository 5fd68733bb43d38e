#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int follows[24][24];

int main() {
    int n, len;
    scanf("%d %d", &n, &len);
    vector<int> heard(len);
    for (int &x : heard) scanf("%d", &x);
    for (int i = 1; i < len; i++) follows[heard[i - 1]][heard[i]]++;
    vector<int> dp(1 << n, 1e9);
    dp[0] = 1;
    for (int s = 1; s < 1 << n; s++)
        for (int a = 0; a < n; a++) {
            if (!(s >> a & 1)) continue;
            int cost = dp[s ^ 1 << a];
            for (int b = 0; b < n; b++)
                if (s >> b & 1) cost += follows[a][b];
            dp[s] = min(dp[s], cost);
        }
    printf("%d\n", dp.back());
}
