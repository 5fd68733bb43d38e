#include <algorithm>
#include <array>
#include <iostream>
#include <vector>
using namespace std;

// The state is the teams of the last w pupils, and the size of the first team.
int main() {
    const int INF = 1000000000;
    int n, m, w = 1;
    cin >> n >> m;
    vector<vector<array<int, 2>>> earlier(n);
    while (m--) {
        int a, b, strength;
        cin >> a >> b >> strength;
        if (a > b) swap(a, b);
        if (a < b) earlier[b].push_back({b - a - 1, strength});
        w = max(w, b - a);
    }
    int size = 1 << w, half = n / 2, row = half + 1;
    vector<int> cur(size * row, INF), nxt(size * row);
    cur[0] = 0;
    for (int v = 0; v < n; v++) {
        fill(nxt.begin(), nxt.end(), INF);
        for (int s = 0; s < size; s++)
            for (int x = 0; x < 2; x++) {
                int cost = 0, t = (s << 1 | x) & (size - 1);
                for (auto [back, strength] : earlier[v])
                    if ((s >> back & 1) != x) cost += strength;
                for (int k = max(0, v - half); k <= min(v, half - x); k++)
                    nxt[t * row + k + x] = min(nxt[t * row + k + x], cur[s * row + k] + cost);
            }
        swap(cur, nxt);
    }
    int best = INF;
    for (int s = 0; s < size; s++) best = min(best, cur[s * row + half]);
    cout << best << "\n";
}
