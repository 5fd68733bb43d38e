#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, m;
    cin >> n >> m;
    const int INF = 1e9;
    vector<int> cur(1 << m, INF), nxt(1 << m);
    cur[0] = 0;
    while (n--) {
        string row;
        cin >> row;
        for (int c = 0; c < m; c++) {
            fill(nxt.begin(), nxt.end(), INF);
            int b = 1 << c;
            for (int s = 0; s < 1 << m; s++) {
                if (cur[s] == INF) continue;
                if (row[c] == '.') {
                    nxt[s & ~b] = min(nxt[s & ~b], cur[s]);
                    continue;
                }
                bool extends = c > 0 && row[c - 1] == '#' && !(s >> (c - 1) & 1);
                nxt[s | b] = min(nxt[s | b], cur[s] + !(s & b));
                nxt[s & ~b] = min(nxt[s & ~b], cur[s] + !extends);
            }
            swap(cur, nxt);
        }
    }
    cout << *min_element(cur.begin(), cur.end()) << "\n";
}
