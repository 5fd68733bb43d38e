#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k, w;
    string flags;
    cin >> n >> k >> w >> flags;
    int clash = 0, all = (1 << w) - 1;
    for (int d = 0; d < w; d++)
        if (flags[d] == '1') clash |= 1 << d;
    vector<vector<int>> cur(k + 1, vector<int>(all + 1, -1)), next = cur;
    cur[0][0] = 0;
    for (int i = 0; i < n; i++) {
        int profit;
        cin >> profit;
        for (auto &row : next) fill(row.begin(), row.end(), -1);
        for (int b = 0; b <= min(i, k); b++)
            for (int s = 0; s <= all; s++) {
                int v = cur[b][s];
                if (v < 0) continue;
                int t = s << 1 & all;
                next[b][t] = max(next[b][t], v);
                if (b < k && !(s & clash)) next[b + 1][t | 1] = max(next[b + 1][t | 1], v + profit);
            }
        swap(cur, next);
    }
    int best = *max_element(cur[k].begin(), cur[k].end());
    if (best < 0) cout << "none\n";
    else cout << best << "\n";
}
