#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> board(h);
    for (string &line : board) cin >> line;

    // Two dead columns and two dead rows pad the board. Bit 0 is the newest cell.
    int row = w + 2;
    unsigned around = 7u | 5u << row | 7u << (2 * row);
    unsigned keep = (1u << (2 * row + 2)) - 1;
    unordered_map<unsigned, int> cur, next;
    cur[0] = 0;
    for (int r = 0; r < h + 2; r++) {
        for (int c = 0; c < row; c++) {
            int canLive = r < h && c < w && board[r][c] == '.';
            next.clear();
            for (auto [recent, alive] : cur) {
                for (int cell = 0; cell <= canLive; cell++) {
                    unsigned cells = recent << 1 | cell;
                    int neighbours = __builtin_popcount(cells & around);
                    bool before = cells >> (row + 1) & 1;
                    bool after = neighbours == 3 || (before && neighbours == 2);
                    if (before != after) continue;
                    int &best = next[cells & keep];
                    best = max(best, alive + cell);
                }
            }
            cur.swap(next);
        }
    }
    cout << cur[0] << "\n";
}
