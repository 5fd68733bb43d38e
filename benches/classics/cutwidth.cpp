#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> adj(n);
    for (int i = 0; i < n; i++) {
        string row;
        cin >> row;
        for (int j = 0; j < n; j++)
            if (row[j] == '1') adj[i] |= 1 << j;
    }
    vector<int> best(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int cut = 0, low = INT_MAX;
        for (int r = s; r; r &= r - 1) {
            int v = __builtin_ctz(r);
            cut += __builtin_popcount(adj[v] & ~s);
            low = min(low, best[s ^ 1 << v]);
        }
        best[s] = max(cut, low);
    }
    cout << best.back() << "\n";
}
