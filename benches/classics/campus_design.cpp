#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int MOD = 1000000007;

int main() {
    int rows, cols, fewest, most;
    cin >> rows >> cols >> fewest >> most;
    vector<string> grid(rows);
    for (string &row : grid) cin >> row;
    auto open = [&](int r, int c) { return r < rows && c < cols && grid[r][c] == '1'; };
    int width = most + 1;
    vector<int> dp(width << cols), next(dp.size());
    dp[0] = 1;
    auto move = [&](int from, int to, int singles) {
        for (int k = 0; k + singles < width; k++) {
            int &x = next[to * width + k + singles];
            x += dp[from * width + k];
            if (x >= MOD) x -= MOD;
        }
    };
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            fill(next.begin(), next.end(), 0);
            bool here = open(r, c), below = open(r + 1, c), right = open(r, c + 1);
            for (int s = 0; s < 1 << cols; s++) {
                if (!here || s >> c & 1) {
                    move(s, s & ~(1 << c), 0);
                    continue;
                }
                move(s, s, 1);
                if (below) move(s, s | 1 << c, 0);
                if (right && !(s >> (c + 1) & 1)) move(s, s | 2 << c, 0);
            }
            swap(dp, next);
        }
    long long total = 0;
    for (int k = fewest; k <= most; k++) total += dp[k];
    cout << total % MOD << '\n';
}
