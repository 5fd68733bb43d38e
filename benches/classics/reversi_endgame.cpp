#include <bits/stdc++.h>
using namespace std;

int h, w, n;
vector<vector<int>> rays[25];
unordered_map<uint64_t, int> memo;

int flips(int me, int opp, int p) {
    int all = 0;
    for (auto &ray : rays[p]) {
        int run = 0;
        for (int b : ray) {
            if (opp & b) {
                run |= b;
                continue;
            }
            if (me & b) all |= run;
            break;
        }
    }
    return all;
}

int lead(int me, int opp, bool passed) {
    uint64_t key = uint64_t(me) << n | opp;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    int best = INT_MIN;
    for (int r = ((1 << n) - 1) ^ me ^ opp; r; r &= r - 1) {
        int p = __builtin_ctz(r), f = flips(me, opp, p);
        if (f) best = max(best, -lead(opp ^ f, me | f | 1 << p, false));
    }
    if (best == INT_MIN) {
        if (passed) return __builtin_popcount(me) - __builtin_popcount(opp);
        best = -lead(opp, me, true);
    }
    return memo[key] = best;
}

int main() {
    cin >> h >> w;
    n = h * w;
    int discs[2] = {};
    for (int &m : discs)
        for (int i = 0; i < n; i++) {
            char c;
            cin >> c;
            if (c != '.') m |= 1 << i;
        }
    for (int p = 0; p < n; p++)
        for (int dr = -1; dr <= 1; dr++)
            for (int dc = -1; dc <= 1; dc++) {
                if (!dr && !dc) continue;
                vector<int> ray;
                for (int r = p / w + dr, c = p % w + dc; r >= 0 && r < h && c >= 0 && c < w; r += dr, c += dc)
                    ray.push_back(1 << (r * w + c));
                if (ray.size() > 1) rays[p].push_back(ray);
            }
    cout << lead(discs[0], discs[1], false) << "\n";
}
