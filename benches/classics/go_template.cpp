#include <bits/stdc++.h>
using namespace std;
const unsigned P = 1000000007;

int go[2][21][3];

int main() {
    int h, w, c;
    cin >> h >> w >> c;
    for (int r = 0; r < 2; r++) {
        vector<int> shape(c);
        for (int &x : shape) cin >> x;
        go[r][0][shape[0]] = 1;
        for (int len = 1, fail = 0; len <= c; len++) {
            for (int x = 0; x < 3; x++) go[r][len][x] = go[r][fail][x];
            if (len == c) break;
            go[r][len][shape[len]] = len + 1;
            fail = go[r][fail][shape[len]];
        }
    }
    // The mask holds the columns at which the template's top row starts.
    int size = 1 << (w - c + 1), k = c + 1;
    vector<vector<unsigned>> ways(k * k, vector<unsigned>(size)), next = ways;
    vector<char> live(k * k), next_live(k * k);
    ways[0][0] = live[0] = 1;
    for (int row = 0; row < h; row++)
        for (int col = 0; col < w; col++) {
            int bit = col >= c - 1 ? 1 << (col - c + 1) : 0;
            for (int p = 0; p < k * k; p++) {
                if (!live[p]) continue;
                for (int x = 0; x < 3; x++) {
                    int a = go[0][p / k][x], b = go[1][p % k][x], q = col == w - 1 ? 0 : a * k + b;
                    int banned = b == c ? bit : 0, mark = a == c ? bit : 0;
                    next_live[q] = 1;
                    for (int s = 0; s < size; s++) {
                        if (!ways[p][s] || s & banned) continue;
                        unsigned &to = next[q][(s & ~bit) | mark];
                        to += ways[p][s];
                        if (to >= P) to -= P;
                    }
                }
                fill(ways[p].begin(), ways[p].end(), 0);
                live[p] = 0;
            }
            swap(ways, next);
            swap(live, next_live);
        }
    cout << accumulate(ways[0].begin(), ways[0].end(), 0ULL) % P << "\n";
}
