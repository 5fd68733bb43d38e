#include <bits/stdc++.h>
using namespace std;
using ll = long long;
int main() {
    int n; cin >> n;
    vector<int> adj(n);
    for (int i = 0; i < n; i++) {
        string s; cin >> s;
        adj[i] = 1 << i;
        for (int j = 0; j < n; j++) if (s[j] == '1') adj[i] |= 1 << j;
    }
    int all = (1 << n) - 1;
    vector<int> cover(1 << n), dp(1 << n);
    for (int s = 1; s <= all; s++) {
        cover[s] = cover[s & (s - 1)] | adj[__builtin_ctz(s)];
        for (int g = s; g; g = (g - 1) & s)
            if (cover[g] == all) dp[s] = max(dp[s], dp[s ^ g] + 1);
    }
    cout << dp[all] << "\n";
}
