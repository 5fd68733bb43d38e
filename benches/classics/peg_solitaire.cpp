#include <bits/stdc++.h>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    uint64_t first = 0;
    for (int i = 0; i < h * w; i++) {
        char c;
        cin >> c;
        if (c == 'o') first |= 1ULL << i;
    }
    // Each jump: its three holes, and the two that must hold pegs.
    vector<pair<uint64_t, uint64_t>> jumps;
    auto add = [&](int p, int d) {
        uint64_t a = 1ULL << p, b = a << d, c = b << d;
        jumps.push_back({a | b | c, a | b});
        jumps.push_back({a | b | c, b | c});
    };
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            if (c + 2 < w) add(r * w + c, 1);
            if (r + 2 < h) add(r * w + c, w);
        }
    vector<bool> seen(1ULL << (h * w));
    vector<uint64_t> todo{first};
    int best = 64;
    while (!todo.empty()) {
        uint64_t s = todo.back();
        todo.pop_back();
        best = min(best, __builtin_popcountll(s));
        for (auto [all, need] : jumps)
            if ((s & all) == need && !seen[s ^ all]) {
                seen[s ^ all] = true;
                todo.push_back(s ^ all);
            }
    }
    cout << best << "\n";
}
