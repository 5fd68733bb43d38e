#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, k;
    cin >> n >> m >> k;
    vector<double> p(n);
    for (double &x : p) cin >> x;
    int all = (1 << m) - 1;
    vector<double> cur(all + 1), next(all + 1);
    for (int s = 0; s <= all; s++) next[s] = __builtin_popcount(s) >= k;
    for (int i = n - 1; i >= 0; i--) {
        double win = p[i];
        for (int s = 0; s <= all; s++) {
            int t = s << 1 & all;
            cur[s] = __builtin_popcount(s) >= k ? 1.0 : win * next[t | 1] + (1.0 - win) * next[t];
        }
        swap(cur, next);
    }
    printf("%.9f\n", next[0]);
}
