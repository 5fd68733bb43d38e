#include <bits/stdc++.h>
using namespace std;

int main() {
    int h, w, r0, c0;
    cin >> h >> w >> r0 >> c0;
    uint64_t paint = 0;
    for (int i = 0; i < h * w; i++) {
        char c;
        cin >> c;
        if (c == 'P') paint |= 1ULL << i;
    }
    const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
    const int turn[4][6] = {{2, 3, 1, 0, 4, 5}, {3, 2, 0, 1, 4, 5}, {4, 5, 2, 3, 1, 0}, {5, 4, 2, 3, 0, 1}};
    int roll[4][64] = {};
    for (int d = 0; d < 4; d++)
        for (int m = 0; m < 64; m++)
            for (int f = 0; f < 6; f++) roll[d][m] |= (m >> turn[d][f] & 1) << f;
    // A state packs the floor, six bits of position and six bits of faces.
    vector<uint64_t> cur{paint << 12 | (r0 * w + c0) << 6};
    unordered_set<uint64_t> seen(cur.begin(), cur.end());
    for (int dist = 1; !cur.empty(); dist++) {
        vector<uint64_t> nxt;
        for (uint64_t s : cur) {
            int at = s >> 6 & 63;
            for (int d = 0; d < 4; d++) {
                int r = at / w + dr[d], c = at % w + dc[d];
                if (r < 0 || r >= h || c < 0 || c >= w) continue;
                int p = r * w + c, faces = roll[d][s & 63];
                uint64_t floor = s >> 12;
                if ((faces ^ floor >> p) & 1) faces ^= 1, floor ^= 1ULL << p;
                if (faces == 63) {
                    cout << dist << "\n";
                    return 0;
                }
                uint64_t t = floor << 12 | p << 6 | faces;
                if (seen.insert(t).second) nxt.push_back(t);
            }
        }
        swap(cur, nxt);
    }
    cout << -1 << "\n";
}
