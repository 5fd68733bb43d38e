#include <cstdint>
#include <iostream>
#include <queue>
#include <unordered_set>
#include <vector>
using namespace std;

struct Node {
    int time, cell, bombs;
    uint64_t cleared;
    bool operator<(const Node &other) const { return time > other.time; }
};

int main() {
    int h, w;
    cin >> h >> w;
    vector<int> grid(h * w);
    for (int &x : grid) cin >> x;
    const int dy[] = {0, 1, 0, -1}, dx[] = {1, 0, -1, 0};
    // The cleared cells decide the number of bombs, so it is no part of the key.
    vector<unordered_set<uint64_t>> done(h * w);
    priority_queue<Node> heap;
    if (grid[0] >= 0) heap.push({0, 0, grid[0], 1});
    while (!heap.empty()) {
        Node now = heap.top();
        heap.pop();
        if (now.cell == h * w - 1) {
            cout << now.time << "\n";
            return 0;
        }
        if (!done[now.cell].insert(now.cleared).second) continue;
        for (int d = 0; d < 4; d++) {
            int y = now.cell / w + dy[d], x = now.cell % w + dx[d];
            if (y < 0 || y >= h || x < 0 || x >= w) continue;
            int cell = y * w + x;
            int found = (now.cleared >> cell & 1) ? 0 : grid[cell];
            if (now.bombs + found < 0) continue;
            uint64_t cleared = found ? now.cleared | 1ULL << cell : now.cleared;
            if (done[cell].count(cleared)) continue;
            heap.push({now.time + (found < 0 ? 2 : 1), cell, now.bombs + found, cleared});
        }
    }
    cout << -1 << "\n";
}
