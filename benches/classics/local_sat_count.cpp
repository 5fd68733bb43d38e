#include <bits/stdc++.h>
using namespace std;
const unsigned P = 1000000007;

int main() {
    int n, k, m;
    cin >> n >> k >> m;
    vector<vector<pair<int, int>>> ending(n);  // The clause's positions, and the values that break it.
    while (m--) {
        int v[3], care = 0, bad = 0;
        for (int &x : v) cin >> x;
        for (int x : v) {
            int want;
            cin >> want;
            care |= 1 << (v[2] - x);
            bad |= !want << (v[2] - x);
        }
        ending[v[2]].push_back({care, bad});
    }
    int size = 1 << k, half = size / 2;
    vector<unsigned> ways(size), next(size);
    ways[0] = 1;
    for (int i = 0; i < n; i++) {
        for (int s = 0; s < half; s++) {
            unsigned sum = ways[s] + ways[s + half];
            next[2 * s] = next[2 * s + 1] = sum >= P ? sum - P : sum;
        }
        for (auto [care, bad] : ending[i])
            for (int s = 0; s < size; s++) next[s] = (s & care) == bad ? 0 : next[s];
        swap(ways, next);
    }
    cout << accumulate(ways.begin(), ways.end(), 0ULL) % P << "\n";
}
