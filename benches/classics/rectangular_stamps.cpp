#include <bits/stdc++.h>
using namespace std;

int main() {
    int h, w, n;
    cin >> h >> w >> n;
    set<int> distinct;
    while (n--) {
        int rows, cols;
        cin >> rows >> cols;
        for (int top = 1 - rows; top < h; top++) {
            for (int left = 1 - cols; left < w; left++) {
                int area = 0;
                for (int r = max(top, 0); r < min(top + rows, h); r++)
                    for (int c = max(left, 0); c < min(left + cols, w); c++) area |= 1 << (r * w + c);
                distinct.insert(area);
            }
        }
    }
    vector<int> areas(distinct.begin(), distinct.end());
    int wants[3] = {};
    for (int i = 0; i < h * w; i++) {
        int colour;
        cin >> colour;
        wants[colour] |= 1 << i;
    }

    // Breadth-first search over the set of cells that have the right colour.
    int goal = (1 << h * w) - 1;
    vector<signed char> dist(goal + 1, -1);
    queue<int> q;
    dist[0] = 0;
    q.push(0);
    while (dist[goal] < 0) {
        int s = q.front();
        q.pop();
        for (int area : areas) {
            for (int cells : wants) {
                int to = (s & ~area) | (area & cells);
                if (dist[to] < 0) {
                    dist[to] = dist[s] + 1;
                    q.push(to);
                }
            }
        }
    }
    cout << (int)dist[goal] << "\n";
}
