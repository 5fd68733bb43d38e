#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    const int INF = 1e9;
    int h, w, k;
    cin >> h >> w >> k;
    vector<string> grid(h);
    for (string &line : grid) cin >> line;

    // cur[front][housed], where front says for each column whether its latest flat is let.
    vector<vector<int>> cur(1 << w, vector<int>(k + 1, INF)), next = cur;
    cur[0][0] = 0;
    for (int r = 0; r < h; r++) {
        for (int c = 0; c < w; c++) {
            for (auto &costs : next) fill(costs.begin(), costs.end(), INF);
            for (int front = 0; front < 1 << w; front++) {
                const auto &from = cur[front];
                auto &vacant = next[front & ~(1 << c)];
                for (int j = 0; j <= k; j++) vacant[j] = min(vacant[j], from[j]);
                if (grid[r][c] == '#') continue;
                int walls = (front >> c & 1) + (c > 0 && (front >> (c - 1) & 1));
                auto &let = next[front | 1 << c];
                for (int j = 0; j < k; j++) let[j + 1] = min(let[j + 1], from[j] + walls);
            }
            cur.swap(next);
        }
    }
    int best = INF;
    for (auto &costs : cur) best = min(best, costs[k]);
    cout << (best == INF ? -1 : best) << "\n";
}
