#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<int> single(1 << m, INT_MAX), total(1 << m), best(1 << m), price(m);
    while (n--) {
        cin >> total[0];
        for (int &p : price) cin >> p;
        for (int s = 1; s < 1 << m; s++) {
            total[s] = total[s & (s - 1)] + price[__builtin_ctz(s)];
            single[s] = min(single[s], total[s]);
        }
    }
    for (int s = 1; s < 1 << m; s++) {
        int low = INT_MAX;
        for (int t = s; t; t = (t - 1) & s) low = min(low, single[t] + best[s ^ t]);
        best[s] = low;
    }
    cout << best.back() << "\n";
}
