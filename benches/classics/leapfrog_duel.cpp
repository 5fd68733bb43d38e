#include <bits/stdc++.h>
using namespace std;

const int UNKNOWN = -30000;

struct Jump {
    int middle, ends, value;
};
vector<Jump> jumps;
vector<short> memo;

int lead(int s) {
    if (memo[s] != UNKNOWN) return memo[s];
    int best = UNKNOWN;
    for (const Jump &j : jumps)
        if ((s & j.middle) && __builtin_popcount(s & j.ends) == 1)
            best = max(best, j.value - lead(s ^ j.middle ^ j.ends));
    return memo[s] = best == UNKNOWN ? 0 : best;
}

int main() {
    int h, w, pegs = 0;
    string cells;
    cin >> h >> w >> cells;
    for (int p = 0; p < h * w; p++) {
        int value;
        cin >> value;
        if (cells[p] == '#') pegs |= 1 << p;
        if (p % w > 0 && p % w < w - 1) jumps.push_back({1 << p, 1 << (p - 1) | 1 << (p + 1), value});
        if (p / w > 0 && p / w < h - 1) jumps.push_back({1 << p, 1 << (p - w) | 1 << (p + w), value});
    }
    memo.assign(1 << h * w, UNKNOWN);
    cout << lead(pegs) << "\n";
}
