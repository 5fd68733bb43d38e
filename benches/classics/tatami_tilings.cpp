#include <bits/stdc++.h>
using namespace std;

const int P = 1000000007;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    for (auto &row : g) cin >> row;
    auto isFree = [&](int r, int c) { return r < h && c < w && g[r][c] == '.'; };
    unordered_map<long long, int> dp{{0, 1}}, next;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            bool across = isFree(r, c) && isFree(r, c + 1), down = isFree(r, c) && isFree(r + 1, c);
            bool inner = across && down && isFree(r + 1, c + 1);
            int b = 1 << c;
            next.clear();
            for (auto [key, ways] : dp) {
                int covered = key >> w, open = key & ((1 << w) - 1);
                auto add = [&](long long cov, int op) {
                    int &x = next[cov << w | op];
                    x = (x + ways) % P;
                };
                if (!(open & b)) add(covered & ~b, inner ? open | b : open);
                if (across && !(covered & 3 * b)) add(covered | 2 * b, open & ~b);
                if (down && !((covered | open) & b)) add(covered | b, open & ~(b >> 1));
            }
            swap(dp, next);
        }
    cout << dp[0] << "\n";
}
