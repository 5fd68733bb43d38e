#include <bits/stdc++.h>
using namespace std;

const long long MOD = 998244353;

int main() {
    int n;
    cin >> n;
    vector<int> adj(n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            char c;
            cin >> c;
            if (c == '1') adj[i] |= 1 << j;
        }
    vector<int> sign(1 << n), ways(1 << n);
    sign[0] = -1;
    ways[0] = 1;
    for (int s = 1; s < 1 << n; s++) {
        sign[s] = adj[__builtin_ctz(s)] & s ? 0 : -sign[s & (s - 1)];
        long long total = 0;
        for (int t = s; t; t = (t - 1) & s) total += sign[t] * ways[s ^ t];
        ways[s] = (total % MOD + MOD) % MOD;
    }
    cout << ways.back() << "\n";
}
