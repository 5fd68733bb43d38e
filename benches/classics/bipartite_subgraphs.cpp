#include <bits/stdc++.h>
using namespace std;

const long long MOD = 998244353;

int main() {
    int n, m;
    cin >> n >> m;
    vector<int> inside(1 << n), twoTo(m + 1, 1);
    for (int k = 1; k <= m; k++) {
        int a, b;
        cin >> a >> b;
        int both = 1 << a | 1 << b;
        for (int s = 0; s < 1 << n; s++) inside[s] += (s & both) == both;
        twoTo[k] = twoTo[k - 1] * 2 % MOD;
    }
    // Properly two-coloured subgraphs on s: all of them, and the connected ones.
    vector<int> coloured(1 << n), connected(1 << n);
    for (int s = 0; s < 1 << n; s++) {
        long long total = 1;
        for (int t = s; t; t = (t - 1) & s) total += twoTo[inside[s] - inside[t] - inside[s ^ t]];
        coloured[s] = total % MOD;
    }
    for (int s = 1; s < 1 << n; s++) {
        int rest = s & (s - 1);
        long long split = 0;
        for (int t = rest; t; t = (t - 1) & rest) split += (long long)connected[s ^ t] * coloured[t] % MOD;
        connected[s] = (coloured[s] - split % MOD + MOD) % MOD;
    }
    cout << connected.back() * ((MOD + 1) / 2) % MOD << "\n";
}
