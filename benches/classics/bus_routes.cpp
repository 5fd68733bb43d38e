#include <bits/stdc++.h>
using namespace std;

int main() {
    const int MOD = 30031;
    int n, p, k;
    cin >> n >> p >> k;
    vector<int> id(1 << p, -1), masks;
    for (int s = 1; s < 1 << p; s += 2)
        if (__builtin_popcount(s) == k) id[s] = masks.size(), masks.push_back(s);
    int m = masks.size();
    vector<vector<int>> to(m);
    for (int i = 0; i < m; i++)
        for (int b = 0; b < p; b++) {
            if (!(masks[i] >> b & 1)) continue;
            int t = (masks[i] ^ 1 << b) << 1 | 1;
            if (t < 1 << p) to[i].push_back(id[t]);
        }
    vector<int> cur(m), nxt(m);
    cur[0] = 1;
    for (int stop = k; stop < n; stop++) {
        fill(nxt.begin(), nxt.end(), 0);
        for (int i = 0; i < m; i++)
            for (int j : to[i]) nxt[j] += cur[i];
        for (int i = 0; i < m; i++) cur[i] = nxt[i] % MOD;
    }
    cout << cur[0] << "\n";
}
