#include <bits/stdc++.h>
using namespace std;

int main() {
    int m, n;
    cin >> m >> n;
    vector<int> a(n), p(m + 1, 1);
    for (int &x : a) cin >> x;
    for (int i = 0; i < m; i++) p[i + 1] = p[i] * 3;
    vector<int> dp(p[m]), load(m + 1);
    int used = 0, best = 0;
    for (int s = 1; s < p[m]; s++) {
        int i = 0;
        while (load[i] == 2) load[i++] = 0, used -= 2;
        load[i]++, used++;
        if (used > n) continue;
        int v = 0;
        for (int j = 0; j < m; j++)
            if (load[j]) v = max(v, dp[s - p[j]] + (a[used - 1] & (j + 1)));
        dp[s] = v;
        if (used == n) best = max(best, v);
    }
    cout << best << "\n";
}
