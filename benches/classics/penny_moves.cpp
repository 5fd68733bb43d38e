#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;

u64 readLayout() {
    string s;
    cin >> s;
    u64 coins = 0;
    for (size_t i = 0; i < s.size(); i++)
        if (s[i] == 'o') coins |= 1ULL << i;
    return coins;
}

int main() {
    int h, w;
    cin >> h >> w;
    u64 first = readLayout(), last = readLayout();
    const int DR[] = {0, 0, 1, -1, 1, -1}, DC[] = {1, -1, 0, 0, -1, 1};
    vector<u64> touching(h * w);
    for (int p = 0; p < h * w; p++) {
        for (int d = 0; d < 6; d++) {
            int r = p / w + DR[d], c = p % w + DC[d];
            if (r >= 0 && r < h && c >= 0 && c < w) touching[p] |= 1ULL << (r * w + c);
        }
    }

    unordered_set<u64> seen{first};
    queue<pair<u64, int>> q;
    q.push({first, 0});
    while (!q.empty()) {
        auto [coins, moves] = q.front();
        q.pop();
        if (coins == last) {
            cout << moves << "\n";
            return 0;
        }
        for (int to = 0; to < h * w; to++) {
            if ((coins >> to & 1) || __builtin_popcountll(touching[to] & coins) < 2) continue;
            for (u64 rest = coins; rest; rest &= rest - 1) {
                u64 others = coins ^ (rest & -rest);
                if (__builtin_popcountll(touching[to] & others) < 2) continue;
                u64 layout = others | 1ULL << to;
                if (seen.insert(layout).second) q.push({layout, moves + 1});
            }
        }
    }
    cout << -1 << "\n";
}
