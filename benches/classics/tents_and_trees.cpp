#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;
using u64 = unsigned long long;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto &row : grid) cin >> row;

    // High half of a key: tents among the last w + 1 cells. Low half: cells ahead that have a partner.
    unordered_map<u64, int> dp{{0, 1}}, nxt;
    u64 keep = (1ULL << (w + 1)) - 1;
    for (int r = 0; r < h; r++) {
        for (int c = 0; c < w; c++) {
            bool tree = grid[r][c] == 'T';
            u64 around = 1ULL << (w - 1);
            if (c > 0) around |= 1 | 1ULL << w;
            if (c + 1 < w) around |= 1ULL << (w - 2);
            nxt.clear();
            for (auto &entry : dp) {
                u64 tents = entry.first >> 32, paired = entry.first & 0xffffffff;
                auto go = [&](bool tent, u64 ahead) {
                    if (tent && (tents & around)) return;
                    int &to = nxt[((tents << 1 | tent) & keep) << 32 | ahead >> 1];
                    to = (to + entry.second) % MOD;
                };
                if (paired & 1) {
                    go(!tree, paired);
                    continue;
                }
                if (!tree) go(false, paired);
                if (c + 1 < w && grid[r][c + 1] != grid[r][c] && !(paired & 2)) go(!tree, paired | 2);
                if (r + 1 < h && grid[r + 1][c] != grid[r][c]) go(!tree, paired | 1ULL << w);
            }
            swap(dp, nxt);
        }
    }
    long long total = 0;
    for (auto &entry : dp) total += entry.second;
    cout << total % MOD << "\n";
}
