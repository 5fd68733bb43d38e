#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<pair<int, int>> gates(m);
    for (auto &[from, to] : gates) cin >> from >> to;
    // Wire i takes the n bits from bit i * n on.
    int start = 0, goal = 0;
    for (int i = 0; i < n; i++) start |= 1 << (i * n + i);
    for (int i = 0; i < n * n; i++) {
        char c;
        cin >> c;
        if (c == '1') goal |= 1 << i;
    }
    vector<signed char> dist(1 << n * n, -1);
    queue<int> open;
    dist[start] = 0;
    open.push(start);
    while (!open.empty() && dist[goal] < 0) {
        int s = open.front();
        open.pop();
        for (auto [from, to] : gates) {
            int t = s ^ (s >> from * n & ((1 << n) - 1)) << to * n;
            if (dist[t] < 0) {
                dist[t] = dist[s] + 1;
                open.push(t);
            }
        }
    }
    cout << int(dist[goal]) << "\n";
}
