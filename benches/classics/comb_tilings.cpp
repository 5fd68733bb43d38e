#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;

void add(int &a, int b) {
    a += b;
    if (a >= MOD) a -= MOD;
}

int main() {
    int n, w, k;
    cin >> n >> w >> k;
    vector<int> combs(k);
    for (int &c : combs) {
        string row;
        cin >> row;
        for (int j = 0; j < w; j++)
            if (row[j] == '#') c |= 1 << j;
    }
    vector<int> dp(1 << w), nx(1 << w);
    dp[0] = 1;
    while (n--) {
        fill(nx.begin(), nx.end(), 0);
        for (int s = 0; s < 1 << w; s++) {
            if (!dp[s]) continue;
            if (s & 1) add(nx[s >> 1], dp[s]);
            else
                for (int c : combs)
                    if (!(s & c)) add(nx[(s | c) >> 1], dp[s]);
        }
        swap(dp, nx);
    }
    cout << dp[0] << "\n";
}
