#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, k;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    int size = 1 << k, half = size / 2;
    // People before the row carry no weight, so every window may start at 0.
    vector<int> dp(size), next(size), gain(size);
    for (int i = 0; i < n; i++) {
        for (int d = 0; d < k; d++) {
            int w;
            if (scanf("%d", &w) != 1) return 1;
            if (d >= i) w = 0;
            for (int s = 0; s < 1 << d; s++) gain[s + (1 << d)] = gain[s] + w;
        }
        int total = gain[size - 1];
        for (int s = 0; s < half; s++) {
            next[2 * s] = max(dp[s] + gain[s], dp[s + half] + gain[s + half]);
            next[2 * s + 1] = total + max(dp[s] - gain[s], dp[s + half] - gain[s + half]);
        }
        dp.swap(next);
    }
    printf("%d\n", *max_element(dp.begin(), dp.end()));
}
