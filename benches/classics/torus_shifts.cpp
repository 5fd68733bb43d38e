#include <bits/stdc++.h>
using namespace std;

using Board = unsigned long long;

Board read_board() {
    string cells;
    cin >> cells;
    Board b = 0;
    for (size_t p = 0; p < cells.size(); p++)
        if (cells[p] == '#') b |= 1ULL << p;
    return b;
}

int main() {
    int h, w;
    cin >> h >> w;
    Board first = read_board(), goal = read_board();
    Board row = (1ULL << w) - 1, col = 0;
    for (int r = 0; r < h; r++) col |= 1ULL << r * w;
    vector<bool> seen(1ULL << h * w);
    queue<pair<Board, int>> q;
    seen[first] = true;
    q.push({first, 0});
    for (; !q.empty(); q.pop()) {
        Board b = q.front().first;
        int dist = q.front().second;
        if (b == goal) {
            cout << dist << "\n";
            return 0;
        }
        auto slide = [&](Board line, int up, int down) {
            Board part = b & line, to = (b ^ part) | ((part << up | part >> down) & line);
            if (!seen[to]) seen[to] = true, q.push({to, dist + 1});
        };
        for (int r = 0; r < h; r++) {
            slide(row << r * w, 1, w - 1);
            slide(row << r * w, w - 1, 1);
        }
        for (int c = 0; c < w; c++) {
            slide(col << c, w, (h - 1) * w);
            slide(col << c, (h - 1) * w, w);
        }
    }
    cout << "-1\n";
}
