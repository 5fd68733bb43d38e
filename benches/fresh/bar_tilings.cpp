#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int MOD = 1000000007;

void add(int &a, int b) {
    a += b;
    if (a >= MOD) a -= MOD;
}

int main() {
    int h, w, k;
    cin >> h >> w >> k;
    vector<string> grid(h);
    for (string &row : grid) cin >> row;
    vector<int> power(w + k + 1, 1);
    for (int i = 1; i <= w; i++) power[i] = power[i - 1] * k;
    // Digit c, in base k, is how many of the next cells of column c are already covered.
    vector<int> dp(power[w]), next(power[w]);
    dp[0] = 1;
    for (int r = 0; r < h; r++) {
        for (int c = 0; c < w; c++) {
            if (grid[r][c] == '#') continue;
            bool across = c + k <= w, down = r + k <= h;
            int bar = 0;
            for (int i = 1; i < k; i++) {
                across = across && grid[r][c + i] == '.';
                down = down && grid[r + i][c] == '.';
                bar += power[c + i];
            }
            fill(next.begin(), next.end(), 0);
            for (int s = 0; s < power[w]; s++) {
                if (!dp[s]) continue;
                int digits = s / power[c];
                if (digits % k) {
                    add(next[s - power[c]], dp[s]);
                    continue;
                }
                if (down) add(next[s + (k - 1) * power[c]], dp[s]);
                if (across && digits % power[k] == 0) add(next[s + bar], dp[s]);
            }
            swap(dp, next);
        }
    }
    cout << dp[0] << "\n";
}
