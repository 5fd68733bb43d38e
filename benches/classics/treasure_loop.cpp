#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct State {
    int r, c, inside;
};

int main() {
    int n, m, homeR, homeC, k;
    cin >> n >> m;
    vector<string> grid(n);
    for (auto &row : grid) cin >> row;
    cin >> homeR >> homeC >> k;
    vector<int> value(k);
    vector<vector<int>> crossed(n, vector<int>(m));
    int bombs = 0;
    for (int i = 0; i < k; i++) {
        int r, c, bomb;
        cin >> r >> c >> bomb >> value[i];
        grid[r][c] = '#';
        bombs |= bomb << i;
        for (int x = c + 1; x < m; x++) crossed[r][x] |= 1 << i;
    }
    vector<int> dist((n * m) << k, -1);
    auto at = [&](int r, int c, int inside) -> int & { return dist[(inside * n + r) * m + c]; };
    queue<State> todo;
    auto visit = [&](int r, int c, int inside, int d) {
        if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] == '#' || at(r, c, inside) >= 0) return;
        at(r, c, inside) = d;
        todo.push({r, c, inside});
    };
    visit(homeR, homeC, 0, 0);
    while (!todo.empty()) {
        auto [r, c, inside] = todo.front();
        todo.pop();
        int d = at(r, c, inside) + 1;
        visit(r, c - 1, inside, d);
        visit(r, c + 1, inside, d);
        visit(r + 1, c, inside ^ crossed[r][c], d);
        if (r > 0) visit(r - 1, c, inside ^ crossed[r - 1][c], d);
    }
    int best = 0;
    for (int inside = 0; inside < 1 << k; inside++) {
        int d = at(homeR, homeC, inside);
        if (d < 0 || (inside & bombs)) continue;
        int profit = -d;
        for (int i = 0; i < k; i++)
            if (inside >> i & 1) profit += value[i];
        best = max(best, profit);
    }
    cout << best << "\n";
}
