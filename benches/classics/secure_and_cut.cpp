#include <bits/stdc++.h>
using namespace std;

int n, m, worth[16], towns[18], p3[19];
vector<short> memo, payoff;

int score(int safe, int open, int code, bool first) {
    if (!open) return payoff[safe];
    if (memo[code] >= 0) return memo[code];
    int best = first ? 0 : INT_MAX;
    for (int t = open; t; t &= t - 1) {
        int e = __builtin_ctz(t);
        if (first) best = max(best, score(safe | 1 << e, open ^ 1 << e, code + p3[e], false));
        else best = min(best, score(safe, open ^ 1 << e, code + 2 * p3[e], true));
    }
    return memo[code] = best;
}

int main() {
    cin >> n >> m;
    for (int v = 0; v < n; v++) cin >> worth[v];
    p3[0] = 1;
    for (int e = 0; e < m; e++) {
        int a, b;
        cin >> a >> b;
        towns[e] = 1 << a | 1 << b;
        p3[e + 1] = p3[e] * 3;
    }
    payoff.resize(1 << m);
    for (int s = 0; s < 1 << m; s++) {
        int near = 1, old = 0;
        while (near != old) {
            old = near;
            for (int e = 0; e < m; e++)
                if (s >> e & 1 && towns[e] & near) near |= towns[e];
        }
        for (int v = 0; v < n; v++)
            if (near >> v & 1) payoff[s] += worth[v];
    }
    memo.assign(p3[m], -1);
    cout << score(0, (1 << m) - 1, 0, true) << "\n";
}
