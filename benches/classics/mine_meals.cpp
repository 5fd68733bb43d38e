#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, kinds, w;
    cin >> n >> kinds >> w;
    int base = kinds + 1, m = 1;
    for (int i = 0; i < w; i++) m *= base;
    vector<vector<int>> coal(base, vector<int>(m)), to = coal;
    for (int f = 1; f <= kinds; f++)
        for (int s = 0; s < m; s++) {
            int seen = 1 << f;
            for (int t = s; t; t /= base) seen |= 1 << t % base;
            coal[f][s] = __builtin_popcount(seen >> 1);
            to[f][s] = (s * base + f) % m;
        }
    vector<int> cur(m * m, -1), nxt(m * m);
    cur[0] = 0;
    while (n--) {
        int f;
        cin >> f;
        fill(nxt.begin(), nxt.end(), -1);
        for (int a = 0; a < m; a++)
            for (int b = 0; b < m; b++) {
                int v = cur[a * m + b];
                if (v < 0) continue;
                int &x = nxt[to[f][a] * m + b], &y = nxt[a * m + to[f][b]];
                x = max(x, v + coal[f][a]);
                y = max(y, v + coal[f][b]);
            }
        swap(cur, nxt);
    }
    cout << *max_element(cur.begin(), cur.end()) << "\n";
}
