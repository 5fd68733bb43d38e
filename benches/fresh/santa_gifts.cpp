#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int k, n;
    cin >> k >> n;
    vector<int> best(1 << n), next(1 << n), joy(1 << n), value(n);
    for (int c = 0; c < k; c++) {
        for (int &v : value) cin >> v;
        for (int s = 1; s < 1 << n; s++) joy[s] = joy[s & (s - 1)] + value[__builtin_ctz(s)];
        if (c == 0) {
            best = joy;
            continue;
        }
        for (int s = 0; s < 1 << n; s++) {
            int most = 0;
            for (int t = s; t; t = (t - 1) & s) most = max(most, min(joy[t], best[s ^ t]));
            next[s] = most;
        }
        swap(best, next);
    }
    cout << best.back() << "\n";
}
