#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    vector<int> energy(1 << k);
    for (int s = 0; s < 1 << k; s++)
        for (int lag = 1; lag < k; lag++) {
            int c = k - lag - 2 * __builtin_popcount((s ^ s >> lag) & ((1 << (k - lag)) - 1));
            energy[s] += c * c;
        }
    int half = 1 << (k - 1);
    vector<int> dp(1 << k, 1e9), next(1 << k);
    dp[0] = 0;
    for (int i = 0; i < n; i++) {
        int price;
        cin >> price;
        bool whole = i >= k - 1;
        for (int s = 0; s < half; s++) {
            int best = min(dp[s], dp[s + half]);
            next[2 * s] = best + (whole ? energy[2 * s] : 0);
            next[2 * s + 1] = best + price + (whole ? energy[2 * s + 1] : 0);
        }
        swap(dp, next);
    }
    cout << *min_element(dp.begin(), dp.end()) << "\n";
}
