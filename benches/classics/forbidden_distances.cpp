#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k;
    string pattern;
    cin >> n >> k >> pattern;
    int banned = 0, all = (1 << k) - 1;
    for (int i = 0; i < k; i++)
        if (pattern[i] == '1') banned |= 1 << i;
    vector<int> dp(1 << k, -1), nx(1 << k);
    dp[0] = 0;
    for (int i = 0; i < n; i++) {
        int profit;
        cin >> profit;
        fill(nx.begin(), nx.end(), -1);
        for (int s = 0; s <= all; s++) {
            if (dp[s] < 0) continue;
            int t = s << 1 & all;
            nx[t] = max(nx[t], dp[s]);
            if (!(s & banned)) nx[t | 1] = max(nx[t | 1], dp[s] + profit);
        }
        swap(dp, nx);
    }
    cout << *max_element(dp.begin(), dp.end()) << "\n";
}
