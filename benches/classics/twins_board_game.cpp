#include <bits/stdc++.h>
using namespace std;
using ll = long long;
int h, w, n, p3[21], cell[20];
vector<array<int, 3>> pairs;
vector<short> memo;
int play(int code, int turn) {
    if (memo[code] >= 0) return memo[code];
    int best = turn % 2 && turn < n ? INT_MAX : 0;
    if (turn == n) {
        for (auto [a, b, v] : pairs) if (cell[a] == cell[b]) best += v;
    } else
        for (int i = 0; i < n; i++) if (!cell[i]) {
            cell[i] = 1 + turn % 2;
            int v = play(code + cell[i] * p3[i], turn + 1);
            cell[i] = 0;
            best = turn % 2 ? min(best, v) : max(best, v);
        }
    return memo[code] = best;
}
int main() {
    cin >> h >> w;
    n = h * w;
    int total = 0, v;
    for (int i = 0; i + w < n; i++) cin >> v, total += v, pairs.push_back({i, i + w, v});
    for (int i = 0; i < n; i++) if (i % w < w - 1) cin >> v, total += v, pairs.push_back({i, i + 1, v});
    p3[0] = 1;
    for (int i = 1; i <= n; i++) p3[i] = p3[i - 1] * 3;
    memo.assign(p3[n], -1);
    int a = play(0, 0);
    cout << a << "\n" << total - a << "\n";
}
