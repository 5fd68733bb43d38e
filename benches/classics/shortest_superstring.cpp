#include <bits/stdc++.h>
using namespace std;

int add[20][20], dp[1 << 20][20];

int main() {
    int n;
    cin >> n;
    vector<vector<int>> w(n);
    for (auto &v : w) {
        int len;
        cin >> len;
        v.resize(len);
        for (int &x : v) cin >> x;
    }
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++) {
            int k = min(w[a].size(), w[b].size()) - 1;
            while (!equal(w[a].end() - k, w[a].end(), w[b].begin())) k--;
            add[a][b] = w[b].size() - k;
        }
    for (int s = 1; s < 1 << n; s++)
        for (int x = s; x; x &= x - 1) {
            int b = __builtin_ctz(x), rest = s ^ 1 << b;
            int best = rest ? INT_MAX : (int)w[b].size();
            for (int y = rest; y; y &= y - 1) {
                int a = __builtin_ctz(y);
                best = min(best, dp[rest][a] + add[a][b]);
            }
            dp[s][b] = best;
        }
    cout << *min_element(dp[(1 << n) - 1], dp[(1 << n) - 1] + n) << "\n";
}
