#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <utility>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<uint64_t> adj(n, 0);
    for (int u = 0; u < n; u++) {
        string row;
        cin >> row;
        for (int v = 0; v < n; v++) {
            if (row[v] == '1') adj[u] |= 1ULL << v;
        }
    }
    // Breadth-first over (burning, guarded). Each turn adds a guard, so layers share no state.
    vector<pair<uint64_t, uint64_t>> layer = {{1, 0}};
    int best = 0;
    while (!layer.empty()) {
        vector<pair<uint64_t, uint64_t>> next;
        for (auto [burning, guarded] : layer) {
            uint64_t threatened = 0;
            for (uint64_t m = burning; m; m &= m - 1) threatened |= adj[__builtin_ctzll(m)];
            threatened &= ~(burning | guarded);
            if (threatened == 0) {
                best = max(best, n - __builtin_popcountll(burning));
                continue;
            }
            for (int v = 0; v < n; v++) {
                uint64_t guard = 1ULL << v;
                if ((burning | guarded) & guard) continue;
                next.push_back({burning | (threatened & ~guard), guarded | guard});
            }
        }
        sort(next.begin(), next.end());
        next.erase(unique(next.begin(), next.end()), next.end());
        layer.swap(next);
    }
    cout << best << "\n";
}
