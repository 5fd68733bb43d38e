#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;

int main() {
    int n, t;
    cin >> n >> t;
    int size = 1 << (t + 1);
    vector<int> cur((t + 1) * size), nxt(cur.size());
    cur[1] = 1;
    for (int i = 0; i < n; i++) {
        fill(nxt.begin(), nxt.end(), 0);
        for (int open = 0; open <= t; open++)
            for (int s = 1; s < size; s += 2) {
                int v = cur[open * size + s];
                if (!v) continue;
                for (int d = i == 0; d <= 9 && open + d <= t; d++) {
                    int u = (s << d | 1) & (size - 1);
                    int &x = nxt[(u >> t ? 0 : open + d) * size + u];
                    x += v;
                    if (x >= MOD) x -= MOD;
                }
            }
        swap(cur, nxt);
    }
    cout << accumulate(cur.begin(), cur.begin() + size, 0LL) % MOD << "\n";
}
