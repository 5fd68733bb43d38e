#include <bits/stdc++.h>
using namespace std;
using u64 = unsigned long long;
const u64 P = 1000000007;

int w, h;
vector<u64> layouts;  // layouts[x]: the ways to fill a length of x
vector<u64> rows;
vector<int> edges;

// Calls visit(joints, rank) for each row that has no joint in `banned`.
template <class F> void lay(int at, u64 joints, int rank, u64 banned, F visit) {
    if (at == w) return visit(joints, rank);
    if (at > w - 2 || banned >> at & 1) return;
    if (at) joints |= 1ULL << at;
    lay(at + 2, joints, rank, banned, visit);
    lay(at + 3, joints, rank + layouts[w - at - 2], banned, visit);
}

int main() {
    cin >> w >> h;
    layouts.assign(w + 1, 0);
    layouts[0] = 1;
    for (int x = 2; x <= w; x++) layouts[x] = layouts[x - 2] + (x >= 3 ? layouts[x - 3] : 0);
    lay(0, 0, 0, 0, [&](u64 joints, int) { rows.push_back(joints); });
    int m = rows.size();
    vector<int> begin(m + 1);
    for (int i = 0; i < m; i++) {
        lay(0, 0, 0, rows[i], [&](u64, int rank) { edges.push_back(rank); });
        begin[i + 1] = edges.size();
    }
    vector<unsigned> ways(m, 1), next(m);
    for (int r = 1; r < h; r++) {
        for (int i = 0; i < m; i++) {
            u64 total = 0;
            for (int e = begin[i]; e < begin[i + 1]; e++) total += ways[edges[e]];
            next[i] = total % P;
        }
        swap(ways, next);
    }
    cout << accumulate(ways.begin(), ways.end(), 0ULL) % P << "\n";
}
