#include <bits/stdc++.h>
using namespace std;

// The low 121 bits are the occupied cells, and the top 7 the hero's cell.
using Key = unsigned __int128;

struct Hash {
    size_t operator()(Key k) const { return (uint64_t)k ^ (uint64_t)(k >> 64) * 0x9e3779b97f4a7c15ULL; }
};

int main() {
    int n, home, goal;
    cin >> n;
    const Key one = 1;
    Key first = 0;
    for (int p = 0; p < n * n; p++) {
        char c;
        cin >> c;
        if (c == '#') first |= one << p;
    }
    cin >> home >> goal;
    if (home == goal) return puts("0"), 0;
    first |= one << home | Key(home) << 121;
    vector<Key> level{first};
    unordered_set<Key, Hash> seen{first};
    for (int moves = 1; !level.empty(); moves++) {
        vector<Key> next;
        for (Key s : level) {
            int hero = s >> 121;
            bool done = false;
            auto slide = [&](int p, int q) {
                Key t = s ^ one << p ^ one << q;
                if (p == hero) t ^= Key(p ^ q) << 121, done |= q == goal;
                if (seen.insert(t).second) next.push_back(t);
            };
            int above[11];
            fill(above, above + n, -1);
            for (int r = 0; r < n; r++) {
                int left = -1;
                for (int row = s >> r * n & ((1 << n) - 1); row; row &= row - 1) {
                    int c = __builtin_ctz(row), p = r * n + c, up = above[c];
                    if (left >= 0 && p - left > 1) slide(p, left + 1), slide(left, p - 1);
                    if (up >= 0 && p - up > n) slide(p, up + n), slide(up, p - n);
                    left = above[c] = p;
                }
            }
            if (done) return printf("%d\n", moves), 0;
        }
        level = move(next);
    }
    puts("-1");
}
