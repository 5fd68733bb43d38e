#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
using ll = long long;

// The permanent of a band matrix: a mask tells which houses of the sliding window have a present.
const int P = 1000000007;
int main() {
    int n, m, d = 0;
    cin >> n >> m;
    vector<vector<int>> out(n + 1);
    while (m--) {
        int a, b;
        cin >> a >> b;
        out[a].push_back(b);
        d = max(d, abs(a - b));
    }
    vector<int> cur(1 << 2 * d), nxt(cur.size());
    cur[(1 << d) - 1] = 1;
    for (int v = 1; v <= n; v++) {
        fill(nxt.begin(), nxt.end(), 0);
        for (int s = 0; s < 1 << 2 * d; s++) {
            if (!cur[s]) continue;
            for (int u : out[v]) {
                int t = s | 1 << (u - v + d);
                if (t != s && (t & 1)) nxt[t >> 1] = (nxt[t >> 1] + cur[s]) % P;
            }
        }
        swap(cur, nxt);
    }
    cout << cur[(1 << d) - 1] << "\n";
}
