#include <bits/stdc++.h>
using namespace std;

int n, k, people[20], dist[20][20], id[1 << 20];
vector<array<int, 20>> nearest;
vector<vector<int>> memo;

int lead(int mine, int theirs, int left) {
    int &best = memo[id[mine]][id[theirs]];
    if (best != INT_MIN) return best;
    if (!left) {
        auto &a = nearest[id[mine]], &b = nearest[id[theirs]];
        int score = 0;
        for (int v = 0; v < n; v++) score += people[v] * ((a[v] < b[v]) - (a[v] > b[v]));
        return best = score;
    }
    for (int x = ((1 << n) - 1) ^ mine ^ theirs; x; x &= x - 1) best = max(best, -lead(theirs, mine | (x & -x), left - 1));
    return best;
}

int main() {
    cin >> n >> k;
    for (int v = 0; v < n; v++) cin >> people[v];
    for (int v = 0; v < n; v++)
        for (int u = 0; u < n; u++) cin >> dist[v][u];
    for (int s = 0; s < 1 << n; s++) {
        if (__builtin_popcount(s) > k) continue;
        id[s] = nearest.size();
        array<int, 20> d;
        d.fill(100000);
        for (int u = 0; u < n; u++)
            if (s >> u & 1)
                for (int v = 0; v < n; v++) d[v] = min(d[v], dist[v][u]);
        nearest.push_back(d);
    }
    memo.assign(nearest.size(), vector<int>(nearest.size(), INT_MIN));
    cout << lead(0, 0, 2 * k) << "\n";
}
