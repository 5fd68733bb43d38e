#include <bits/stdc++.h>
using namespace std;

const int INF = 1000000000;

int main() {
    int h, w;
    cin >> h >> w;
    // Bit 0 is the end pointing right, and bit c + 1 the end pointing down in column c.
    vector<int> dp(2 << w, INF), nx(2 << w);
    dp[0] = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            string t;
            cin >> t;
            fill(nx.begin(), nx.end(), INF);
            for (int k = 0; k < 4; k++) {
                rotate(t.begin(), t.begin() + 1, t.end());
                int up = t[0] - '0', right = t[1] - '0', down = t[2] - '0', left = t[3] - '0';
                int edge = 0;
                if (c == w - 1) edge += right, right = 0;
                if (r == h - 1) edge += down, down = 0;
                for (int s = 0; s < 2 << w; s++) {
                    if (dp[s] == INF) continue;
                    int to = (s & ~(1 | 2 << c)) | right | down << (c + 1);
                    int cost = edge + (up != (s >> (c + 1) & 1)) + (left != (s & 1));
                    nx[to] = min(nx[to], dp[s] + cost);
                }
            }
            swap(dp, nx);
        }
    cout << dp[0] << "\n";
}
