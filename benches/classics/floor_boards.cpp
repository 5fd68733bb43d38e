#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int rows, cols;
    cin >> rows >> cols;
    const int INF = 1e9;
    vector<int> dp(1 << cols, INF), next(1 << cols);
    dp[0] = 0;
    for (int r = 0; r < rows; r++) {
        string row;
        cin >> row;
        for (int c = 0; c < cols; c++) {
            fill(next.begin(), next.end(), INF);
            int bit = 1 << c;
            bool pillar = row[c] == '#', open_left = c > 0 && row[c - 1] == '.';
            for (int s = 0; s < 1 << cols; s++) {
                if (dp[s] == INF) continue;
                if (pillar) {
                    next[s & ~bit] = min(next[s & ~bit], dp[s]);
                    continue;
                }
                next[s | bit] = min(next[s | bit], dp[s] + !(s & bit));
                next[s & ~bit] = min(next[s & ~bit], dp[s] + !(open_left && !(s & bit >> 1)));
            }
            swap(dp, next);
        }
    }
    cout << *min_element(dp.begin(), dp.end()) << '\n';
}
