#include <bits/stdc++.h>
using namespace std;

const int INF = 1000000000;

int main() {
    int n, w;
    cin >> n >> w;
    vector<int> dp(1 << w, INF), nx(1 << w);
    dp[0] = 0;
    while (n--) {
        int lit, fine, price, toggles = 0;
        string row;
        cin >> lit >> fine >> price >> row;
        for (int j = 0; j < w; j++)
            if (row[j] == '1') toggles |= 1 << j;
        fill(nx.begin(), nx.end(), INF);
        for (int s = 0; s < 1 << w; s++) {
            if (dp[s] == INF) continue;
            for (int press = 0; press < 2; press++) {
                int now = press ? s ^ toggles : s;
                int cost = dp[s] + press * price + ((now & 1) != lit ? fine : 0);
                nx[now >> 1] = min(nx[now >> 1], cost);
            }
        }
        swap(dp, nx);
    }
    cout << *min_element(dp.begin(), dp.end()) << "\n";
}
