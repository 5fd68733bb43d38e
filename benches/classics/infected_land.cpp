#include <bits/stdc++.h>
using namespace std;
using ull = unsigned long long;

int n;
ull around[49];

ull spread(ull sick, int at) {
    ull with_van = sick | 1ULL << at, out = 0;
    for (int p = 0; p < n * n; p++) {
        int k = __builtin_popcountll(around[p] & with_van);
        out |= (ull)((k | (sick >> p & 1)) == 3) << p;
    }
    return out & ~(1ULL << at);
}

int main() {
    int van;
    cin >> n >> van;
    ull first = 0;
    for (int p = 0; p < n * n; p++) {
        char ch;
        cin >> ch;
        if (ch == '#') first |= 1ULL << p;
        for (int q = 0; q < n * n; q++)
            if (q != p && abs(q / n - p / n) <= 1 && abs(q % n - p % n) <= 1) around[p] |= 1ULL << q;
    }
    if (!first) return puts("0"), 0;
    vector<ull> level{first << 6 | van};
    unordered_set<ull> seen{level[0]};
    for (int moves = 1; !level.empty(); moves++) {
        vector<ull> next;
        for (ull state : level) {
            ull sick = state >> 6;
            for (ull t = around[state & 63] & ~sick; t; t &= t - 1) {
                int to = __builtin_ctzll(t);
                ull after = spread(sick, to);
                if (!after) return printf("%d\n", moves), 0;
                if (seen.insert(after << 6 | to).second) next.push_back(after << 6 | to);
            }
        }
        level.swap(next);
    }
    puts("-1");
}
