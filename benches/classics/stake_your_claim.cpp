#include <bits/stdc++.h>
using namespace std;
int n, k, board[64], p3[20];
bool seen[64];
vector<int> spots;
vector<signed char> memo;
int flood(int r, int c, int p) {
    if (r < 0 || c < 0 || r >= n || c >= n || seen[r * n + c] || board[r * n + c] != p) return 0;
    seen[r * n + c] = true;
    return 1 + flood(r + 1, c, p) + flood(r - 1, c, p) + flood(r, c + 1, p) + flood(r, c - 1, p);
}
int lead(int open, int code, int p) {
    if (memo[code] != 127) return memo[code];
    if (!open) {
        int best[2] = {0, 0};
        memset(seen, 0, sizeof seen);
        for (int c = 0; c < n * n; c++) best[board[c]] = max(best[board[c]], flood(c / n, c % n, board[c]));
        return memo[code] = best[0] - best[1];
    }
    int res = p ? 100 : -100;
    for (int i = 0; i < k; i++) if (open >> i & 1) {
        board[spots[i]] = p;
        int v = lead(open ^ 1 << i, code + p3[i] * (p + 1), !p);
        res = p ? min(res, v) : max(res, v);
    }
    return memo[code] = res;
}
int main() {
    cin >> n;
    for (int c = 0; c < n * n; c++) { cin >> board[c]; if (board[c] == 2) spots.push_back(c); }
    k = spots.size(); p3[0] = 1;
    for (int i = 0; i < k; i++) p3[i + 1] = p3[i] * 3;
    memo.assign(p3[k], 127);
    cout << lead((1 << k) - 1, 0, 0) << "\n";
}
