#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k, to[10][26];
    cin >> n >> k;
    for (int c = 0; c < k; c++)
        for (int q = 0; q < n; q++) cin >> to[c][q];
    vector<bool> seen(1 << n);
    vector<int> layer{(1 << n) - 1}, next;
    seen[layer[0]] = true;
    for (int dist = 0; !layer.empty(); dist++) {
        next.clear();
        for (int s : layer) {
            if (!(s & (s - 1))) {
                cout << dist << "\n";
                return 0;
            }
            for (int c = 0; c < k; c++) {
                int t = 0;
                for (int m = s; m; m &= m - 1) t |= 1 << to[c][__builtin_ctz(m)];
                if (!seen[t]) {
                    seen[t] = true;
                    next.push_back(t);
                }
            }
        }
        layer.swap(next);
    }
    cout << -1 << "\n";
}
