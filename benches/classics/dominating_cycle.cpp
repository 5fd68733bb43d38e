#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> adj(n);
    for (int i = 0; i < n; i++) {
        string s;
        cin >> s;
        for (int j = 0; j < n; j++)
            if (s[j] == '1') adj[i] |= 1 << j;
    }
    // ends[s]: where a path through s that starts at its lowest vertex can end.
    vector<int> ends(1 << n);
    for (int v = 0; v < n; v++) ends[1 << v] = 1 << v;
    int all = (1 << n) - 1, best = n + 1;
    for (int s = 1; s <= all; s++) {
        if (!ends[s]) continue;
        int first = __builtin_ctz(s);
        if ((ends[s] & adj[first]) && __builtin_popcount(s) < best) {
            int near = s;
            for (int t = s; t; t &= t - 1) near |= adj[__builtin_ctz(t)];
            if (near == all) best = __builtin_popcount(s);
        }
        int next = 0;
        for (int t = ends[s]; t; t &= t - 1) next |= adj[__builtin_ctz(t)];
        for (int t = next & ~s & -(1 << first); t; t &= t - 1) ends[s | (t & -t)] |= t & -t;
    }
    cout << (best > n ? -1 : best) << "\n";
}
