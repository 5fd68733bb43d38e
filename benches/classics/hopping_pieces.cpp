#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;
int n;

u64 readBoard() {
    u64 m = 0;
    for (int i = 0; i < n * n; i++) {
        char ch;
        cin >> ch;
        if (ch == '#') m |= 1ULL << i;
    }
    return m;
}

int main() {
    cin >> n;
    u64 source = readBoard(), target = readBoard();
    const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    auto inside = [](int r, int c) { return r >= 0 && r < n && c >= 0 && c < n; };
    unordered_set<u64> seen{source};
    seen.reserve(1 << 20);
    vector<u64> cur{source};
    for (int moves = 0; !cur.empty(); moves++) {
        vector<u64> nxt;
        for (u64 s : cur) {
            if (s == target) {
                cout << moves << "\n";
                return 0;
            }
            for (u64 q = s; q; q &= q - 1) {
                int p = __builtin_ctzll(q);
                for (int d = 0; d < 4; d++) {
                    int r = p / n + dr[d], c = p % n + dc[d];
                    if (inside(r, c) && s >> (r * n + c) & 1) r += dr[d], c += dc[d];
                    if (!inside(r, c) || s >> (r * n + c) & 1) continue;
                    u64 t = s ^ 1ULL << p ^ 1ULL << (r * n + c);
                    if (seen.insert(t).second) nxt.push_back(t);
                }
            }
        }
        swap(cur, nxt);
    }
    cout << -1 << "\n";
}
