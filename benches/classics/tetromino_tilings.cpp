#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;
using Shape = vector<pair<int, int>>;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto &row : grid) cin >> row;

    vector<Shape> bases = {
        {{0, 0}, {0, 1}, {0, 2}, {0, 3}}, {{0, 0}, {0, 1}, {1, 0}, {1, 1}}, {{0, 0}, {0, 1}, {0, 2}, {1, 1}},
        {{0, 0}, {0, 1}, {1, 1}, {1, 2}}, {{0, 0}, {0, 1}, {0, 2}, {1, 0}},
    };
    set<Shape> shapes;
    for (Shape s : bases) {
        for (int turn = 0; turn < 8; turn++) {
            for (auto &[r, c] : s) {
                swap(r, c);
                if (turn != 4) c = -c;
            }
            sort(s.begin(), s.end());
            auto [r0, c0] = s[0];
            for (auto &[r, c] : s) r -= r0, c -= c0;
            shapes.insert(s);
        }
    }

    // Bit i of a key: the cell i places ahead is already covered.
    unordered_map<unsigned, int> dp{{0, 1}}, nxt;
    auto add = [&](unsigned key, int ways) {
        int &to = nxt[key];
        to = (to + ways) % MOD;
    };
    for (int r = 0; r < h; r++) {
        for (int c = 0; c < w; c++) {
            vector<unsigned> pieces;
            for (auto &s : shapes) {
                unsigned piece = 0;
                for (auto [dr, dc] : s)
                    if (r + dr < h && c + dc >= 0 && c + dc < w && grid[r + dr][c + dc] == '.')
                        piece |= 1u << (dr * w + dc);
                if (__builtin_popcount(piece) == 4) pieces.push_back(piece);
            }
            nxt.clear();
            for (auto [covered, ways] : dp) {
                if ((covered & 1) || grid[r][c] == '#') {
                    add(covered >> 1, ways);
                    continue;
                }
                for (unsigned piece : pieces)
                    if (!(covered & piece)) add((covered | piece) >> 1, ways);
            }
            swap(dp, nxt);
        }
    }
    cout << dp[0] << "\n";
}
