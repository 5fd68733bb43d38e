#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    int sites = n + k - 1;
    vector<int> zeros(sites), ones(sites);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < k; j++) {
            int x;
            cin >> x;
            if (x == 0) zeros[i + j] |= 1 << j;
            if (x == 1) ones[i + j] |= 1 << j;
        }
    }
    int size = 1 << k;
    vector<int> dp(size), next(size);
    for (int site = 0; site < sites; site++) {
        int z = zeros[site], o = ones[site];
        for (int s = 0; s < size; s++) {
            int cost = min(__builtin_popcount(s & z), __builtin_popcount(s & o)) +
                       min(__builtin_popcount(~s & z), __builtin_popcount(~s & o));
            next[s] = cost + min(dp[s >> 1], dp[(s | size) >> 1]);
        }
        swap(dp, next);
    }
    cout << *min_element(dp.begin(), dp.end()) << "\n";
}
