#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    int h, w, k;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto &row : grid) cin >> row;
    cin >> k;
    int cells = h * w;
    vector<int> here(cells);
    for (int i = 0; i < k; i++) {
        int r, c;
        cin >> r >> c;
        here[r * w + c] |= 1 << i;
    }
    const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    struct State { int r, c, got; };
    vector<int> dist((size_t)cells << k, -1);
    auto at = [&](State s) -> int & { return dist[(size_t)s.got * cells + s.r * w + s.c]; };
    queue<State> todo;
    todo.push({0, 0, here[0]});
    at(todo.front()) = 0;
    while (!todo.empty()) {
        State s = todo.front();
        todo.pop();
        if (s.r == h - 1 && s.c == w - 1 && s.got == (1 << k) - 1) {
            cout << at(s) << "\n";
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = s.r + dr[d], c = s.c + dc[d];
            if (r < 0 || r >= h || c < 0 || c >= w || grid[r][c] == '#') continue;
            State t{r, c, s.got | here[r * w + c]};
            if (at(t) >= 0) continue;
            at(t) = at(s) + 1;
            todo.push(t);
        }
    }
    cout << "-1\n";
}
