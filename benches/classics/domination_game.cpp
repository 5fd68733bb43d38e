#include <bits/stdc++.h>
using namespace std;

int n, m;
long long near[40];
unordered_map<long long, int> memo[2];

int picks(int turn, long long left) {
    if (!left) return 0;
    auto it = memo[turn].find(left);
    if (it != memo[turn].end()) return it->second;
    int best = turn ? 0 : n;
    for (int v = 0; v < n; v++)
        if (left & near[v]) {
            int x = 1 + picks(!turn, left & ~near[v]);
            best = turn ? max(best, x) : min(best, x);
        }
    return memo[turn][left] = best;
}

int main() {
    cin >> n >> m;
    for (int v = 0; v < n; v++) near[v] = 1LL << v;
    while (m--) {
        int u, v;
        cin >> u >> v;
        near[u] |= 1LL << v;
        near[v] |= 1LL << u;
    }
    cout << picks(0, (1LL << n) - 1) << "\n";
}
