#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int h, w;
u64 read_grid() {
    u64 m = 0;
    for (int i = 0; i < h * w; i++) {
        char c;
        cin >> c;
        if (c != '.') m |= 1ULL << i;
    }
    return m;
}
int main() {
    cin >> h >> w;
    u64 walls = read_grid(), first = read_grid(), goals = read_grid();
    int r, c;
    cin >> r >> c;
    unordered_map<u64, u64> seen;  // boxes -> the keeper's cells met so far
    vector<pair<u64, int>> layer{{first, r * w + c}}, next;
    seen[first] = 1ULL << (r * w + c);
    for (int dist = 0; !layer.empty(); dist++) {
        next.clear();
        for (auto [boxes, at] : layer) {
            if (boxes == goals) {
                cout << dist << "\n";
                return 0;
            }
            for (int d : {1, -1, w, -w}) {
                int to = at + d;
                if (walls >> to & 1) continue;
                u64 b = boxes;
                if (b >> to & 1) {
                    if ((walls | b) >> (to + d) & 1) continue;
                    b ^= 1ULL << to | 1ULL << (to + d);
                }
                u64 &met = seen[b];
                if (met >> to & 1) continue;
                met |= 1ULL << to;
                next.push_back({b, to});
            }
        }
        layer.swap(next);
    }
    cout << -1 << "\n";
}
