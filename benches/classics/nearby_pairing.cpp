#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int MOD = 1000000007;

void add(int &to, int x) {
    to += x;
    if (to >= MOD) to -= MOD;
}

int main() {
    int n, k;
    cin >> n >> k;
    vector<int> dp(1 << k), next(1 << k);
    dp[0] = 1;
    for (int i = 0; i < n; i++) {
        string cells;
        cin >> cells;
        int likes = 0;
        for (int d = 0; d < k && i + d + 1 < n; d++) likes |= (cells[d] - '0') << d;
        fill(next.begin(), next.end(), 0);
        for (int taken = 0; taken < 1 << k; taken++) {
            int ways = dp[taken], rest = taken >> 1;
            if (ways == 0) continue;
            if (taken & 1) add(next[rest], ways);
            else
                for (int open = likes & ~rest; open; open &= open - 1) add(next[rest | (open & -open)], ways);
        }
        dp.swap(next);
    }
    cout << dp[0] << "\n";
}
