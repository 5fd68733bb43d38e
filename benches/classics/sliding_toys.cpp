#include <algorithm>
#include <cstdio>
#include <vector>
#include <queue>
using namespace std;
int n, m;
int readLayout() {
    int s = 0;
    for (int r = 0; r < n; r++) {
        char row[16];
        scanf("%s", row);
        for (int c = 0; c < m; c++) s |= (row[c] - '0') << (r * m + c);
    }
    return s;
}
int main() {
    scanf("%d %d", &n, &m);
    int from = readLayout(), goal = readLayout();
    vector<int> pairs;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int i = r * m + c;
            if (c + 1 < m) pairs.push_back(1 << i | 1 << (i + 1));
            if (r + 1 < n) pairs.push_back(1 << i | 1 << (i + m));
        }
    vector<int> dist(1 << (n * m), -1);
    queue<int> q;
    dist[from] = 0;
    q.push(from);
    while (!q.empty()) {
        int s = q.front();
        q.pop();
        if (s == goal) break;
        for (int e : pairs)
            if ((s & e) && (s & e) != e && dist[s ^ e] < 0) {
                dist[s ^ e] = dist[s] + 1;
                q.push(s ^ e);
            }
    }
    printf("%d\n", dist[goal]);
}
