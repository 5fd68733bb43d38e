#include <bits/stdc++.h>
using namespace std;

int n, edge[16][16], p[17] = {1};
vector<int> memo, inside;
// code is the position in base 3.
int score(int mine, int theirs, int code, bool first) {
    int open = ((1 << n) - 1) ^ mine ^ theirs;
    if (!open) return inside[mine];
    int &res = memo[code];
    if (res >= 0) return res;
    int best = first ? 0 : INT_MAX;
    for (; open; open &= open - 1) {
        int v = __builtin_ctz(open);
        if (first) best = max(best, score(mine | 1 << v, theirs, code + p[v], false));
        else best = min(best, score(mine, theirs | 1 << v, code + 2 * p[v], true));
    }
    return res = best;
}
int main() {
    cin >> n;
    for (int i = 0; i < n; i++) {
        p[i + 1] = 3 * p[i];
        for (int j = 0; j < n; j++) cin >> edge[i][j];
    }
    inside.assign(1 << n, 0);
    for (int s = 1; s < 1 << n; s++) {
        int v = __builtin_ctz(s), rest = s & (s - 1);
        inside[s] = inside[rest];
        for (int u = 0; u < n; u++)
            if (rest >> u & 1) inside[s] += edge[v][u];
    }
    memo.assign(p[n], -1);
    cout << score(0, 0, 0, true) << "\n";
}
