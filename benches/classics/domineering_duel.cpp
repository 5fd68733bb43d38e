#include <bits/stdc++.h>
using namespace std;

using u64 = unsigned long long;

vector<pair<u64, int>> dominoes[2];
unordered_map<u64, int> memo;

int lead(u64 used, int who) {
    u64 key = used * 2 + who;
    auto it = memo.find(key);
    if (it != memo.end()) return it->second;
    int best = INT_MIN;
    for (auto [cells, points] : dominoes[who])
        if (!(used & cells)) best = max(best, points - lead(used | cells, 1 - who));
    if (best == INT_MIN) {
        bool otherCanMove = false;
        for (auto [cells, points] : dominoes[1 - who]) otherCanMove |= !(used & cells);
        best = otherCanMove ? -lead(used, 1 - who) : 0;
    }
    return memo[key] = best;
}

int main() {
    int h, w;
    cin >> h >> w;
    vector<int> value(h * w);
    for (int &x : value) cin >> x;
    for (int p = 0; p < h * w; p++) {
        if (p + w < h * w) dominoes[0].push_back({1ULL << p | 1ULL << (p + w), value[p] + value[p + w]});
        if (p % w < w - 1) dominoes[1].push_back({3ULL << p, value[p] + value[p + 1]});
    }
    cout << lead(0, 0) << "\n";
}
