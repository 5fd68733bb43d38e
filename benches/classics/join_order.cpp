#include <bits/stdc++.h>
using namespace std;

double rows[20], sel[20][20];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++) cin >> rows[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> sel[i][j];
    vector<double> size(1 << n, 1.0), cost(1 << n, 0.0);
    for (int s = 1; s < 1 << n; s++) {
        int i = __builtin_ctz(s), rest = s & (s - 1);
        double factor = rows[i];
        for (int j = n - 1; j > i; j--)
            if (rest >> j & 1) factor *= sel[i][j];
        size[s] = size[rest] * factor;
        if (!rest) continue;
        double best = 1e300;
        for (int t = rest; t; t = (t - 1) & rest) best = min(best, cost[t] + cost[s ^ t]);
        cost[s] = size[s] + best;
    }
    printf("%.9f\n", cost.back());
}
