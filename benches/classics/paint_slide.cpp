#include <bits/stdc++.h>
using namespace std;
using u128 = unsigned __int128;

struct Hash {
    size_t operator()(u128 x) const { return (size_t)x * 0x9e3779b97f4a7c15ULL + (size_t)(x >> 64); }
};

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    for (auto &row : g) cin >> row;
    auto open = [&](int r, int c) { return r >= 0 && r < h && c >= 0 && c < w && g[r][c] == '.'; };
    const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    vector<vector<pair<int, u128>>> moves(h * w);
    u128 goal = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            if (!open(r, c)) continue;
            goal |= (u128)1 << (r * w + c);
            for (int d = 0; d < 4; d++) {
                int y = r, x = c;
                u128 trail = 0;
                while (open(y + dr[d], x + dc[d])) y += dr[d], x += dc[d], trail |= (u128)1 << (y * w + x);
                if (trail) moves[r * w + c].push_back({y * w + x, trail});
            }
        }
    // A state is the painted cells, followed by seven bits for the ball.
    vector<u128> cur{1 << 7};
    unordered_set<u128, Hash> seen{cur[0]};
    for (int dist = 0; !cur.empty(); dist++) {
        vector<u128> nxt;
        for (u128 s : cur) {
            if (s >> 7 == goal) {
                cout << dist << "\n";
                return 0;
            }
            for (auto [to, trail] : moves[s & 127]) {
                u128 t = (s >> 7 | trail) << 7 | to;
                if (seen.insert(t).second) nxt.push_back(t);
            }
        }
        swap(cur, nxt);
    }
    cout << "-1\n";
}
