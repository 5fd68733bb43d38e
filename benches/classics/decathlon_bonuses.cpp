#include <bits/stdc++.h>
using namespace std;

int skill[24][24];
vector<pair<int, int>> bonuses[25];

int main() {
    int n, m;
    cin >> n >> m;
    while (m--) {
        int k, need, award;
        cin >> k >> need >> award;
        bonuses[k].push_back({need, award});
    }
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> skill[j][i];
    vector<int> best(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int k = __builtin_popcount(s), total = 0;
        for (int t = s; t; t &= t - 1) {
            int i = __builtin_ctz(t);
            total = max(total, best[s ^ 1 << i] + skill[k - 1][i]);
        }
        int extra = 0;
        for (auto [need, award] : bonuses[k])
            if (total >= need) extra += award;
        best[s] = total + extra;
    }
    cout << best.back() << "\n";
}
