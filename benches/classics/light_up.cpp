#include <bits/stdc++.h>
using namespace std;

const int P = 1000000007;

void add(int &a, int b) {
    a += b;
    if (a >= P) a -= P;
}

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    for (auto &row : g) cin >> row;
    auto isFree = [&](int r, int c) { return r < h && c >= 0 && c < w && g[r][c] == '.'; };
    vector<int> p3(w + 1, 1);
    for (int i = 0; i < w; i++) p3[i + 1] = 3 * p3[i];
    // A column's digit is 1 under a lamp and 2 if it needs one. The row has none (0), will have one (1) or has one (2).
    vector<array<int, 3>> dp(p3[w]), next(p3[w]);
    dp[0][0] = 1;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            bool here = isFree(r, c), left = isFree(r, c - 1), right = isFree(r, c + 1), below = isFree(r + 1, c);
            fill(next.begin(), next.end(), array<int, 3>{});
            for (int s = 0; s < p3[w]; s++)
                for (int row = 0; row < 3; row++) {
                    int ways = dp[s][row];
                    if (!ways) continue;
                    int digit = s / p3[c] % 3, base = s - digit * p3[c];
                    if (!here) {
                        add(next[base][0], ways);
                        continue;
                    }
                    for (int plan = row; plan <= (left ? row : 1); plan++) {
                        int d = digit == 0 && plan == 0 ? 2 : digit;
                        if ((plan != 1 || right) && (d != 2 || below)) add(next[base + d * p3[c]][right ? plan : 0], ways);
                        if (plan == 1 && digit != 1) add(next[base + p3[c]][right ? 2 : 0], ways);
                    }
                }
            swap(dp, next);
        }
    int total = 0;
    for (auto &x : dp) add(total, x[0]);
    cout << total << "\n";
}
