#include <bits/stdc++.h>
using namespace std;

const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
const int source[4][6] = {{2, 3, 1, 0, 4, 5}, {3, 2, 0, 1, 4, 5}, {4, 5, 2, 3, 1, 0}, {5, 4, 2, 3, 0, 1}};

struct State {
    int r, c, floor, faces, dist;
};

int main() {
    int h, w, row, col, painted = 0;
    string cells;
    cin >> h >> w >> row >> col >> cells;
    for (int p = 0; p < h * w; p++)
        if (cells[p] == '#') painted |= 1 << p;
    int rolled[64][4] = {};
    for (int f = 0; f < 64; f++)
        for (int d = 0; d < 4; d++)
            for (int i = 0; i < 6; i++) rolled[f][d] |= (f >> source[d][i] & 1) << i;
    vector<bool> seen((size_t)h * w * 64 << h * w);
    queue<State> q;
    auto visit = [&](State s) {
        size_t key = ((size_t)s.floor * h * w + s.r * w + s.c) * 64 + s.faces;
        if (!seen[key]) seen[key] = true, q.push(s);
    };
    visit({row, col, painted, 0, 0});
    for (; !q.empty(); q.pop()) {
        State s = q.front();
        if (s.faces == 63) {
            cout << s.dist << "\n";
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = s.r + dr[d], c = s.c + dc[d];
            if (r < 0 || r >= h || c < 0 || c >= w) continue;
            int p = r * w + c, f = rolled[s.faces][d];
            int trade = (f ^ s.floor >> p) & 1;
            visit({r, c, s.floor ^ trade << p, f ^ trade, s.dist + 1});
        }
    }
    cout << "-1\n";
}
