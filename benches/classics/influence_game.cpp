#include <bits/stdc++.h>
using namespace std;

const short UNKNOWN = SHRT_MIN;
int n, worth[26], takes[26], own[2];
vector<short> memo;
int lead(int s, int turn) {
    if (!s) return 0;
    short &res = memo[2 * s + turn];
    if (res != UNKNOWN) return res;
    if (!(s & own[turn])) return res = -lead(s, turn ^ 1);
    int best = INT_MIN;
    for (int m = s & own[turn]; m; m &= m - 1) {
        int got = s & takes[__builtin_ctz(m)], gain = 0;
        for (int g = got; g; g &= g - 1) gain += worth[__builtin_ctz(g)];
        best = max(best, gain - lead(s ^ got, turn ^ 1));
    }
    return res = best;
}
int main() {
    string colour, line;
    cin >> n >> colour;
    for (int v = 0; v < n; v++) cin >> worth[v];
    vector<int> reach(n);
    for (int v = 0; v < n; v++) {
        own[colour[v] == 'W'] |= 1 << v;
        cin >> line;
        reach[v] = 1 << v;
        for (int u = 0; u < n; u++) reach[v] |= (line[u] == '1') << u;
    }
    for (int k = 0; k < n; k++)
        for (int v = 0; v < n; v++)
            if (reach[v] >> k & 1) reach[v] |= reach[k];
    for (int v = 0; v < n; v++) {
        if (colour[v] == 'B') takes[v] = reach[v];
        else
            for (int u = 0; u < n; u++) takes[v] |= (reach[u] >> v & 1) << u;
    }
    memo.assign(2 << n, UNKNOWN);
    cout << lead((1 << n) - 1, 0) << "\n";
}
