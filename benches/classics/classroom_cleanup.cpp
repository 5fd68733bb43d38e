#include <bits/stdc++.h>
using namespace std;
using ll = long long;
int here[20][20];
int main() {
    int n, m, cap, r0, c0, k; cin >> n >> m >> cap;
    vector<string> wall(n), rest(n);
    for (auto &s : wall) cin >> s;
    for (auto &s : rest) cin >> s;
    cin >> r0 >> c0 >> k;
    for (int i = 0; i < k; i++) { int r, c; cin >> r >> c; here[r][c] |= 1 << i; }
    // The most energy with which each (cell, mask) has been reached.
    vector<signed char> best(n * m << k, -1);
    queue<array<int, 5>> q;
    q.push({r0, c0, cap, 0, 0});
    best[(r0 * m + c0) << k] = cap;
    int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    while (!q.empty()) {
        auto [r, c, e, got, d] = q.front(); q.pop();
        if (got == (1 << k) - 1) { cout << d << "\n"; return 0; }
        if (!e) continue;
        for (int i = 0; i < 4; i++) {
            int y = r + dr[i], x = c + dc[i];
            if (y < 0 || y >= n || x < 0 || x >= m || wall[y][x] == '#') continue;
            int f = rest[y][x] == 'R' ? cap : e - 1, g = got | here[y][x];
            auto &b = best[(y * m + x) << k | g];
            if (f > b) b = f, q.push({y, x, f, g, d + 1});
        }
    }
    cout << "-1\n";
}
