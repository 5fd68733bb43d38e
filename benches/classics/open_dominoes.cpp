#include <bits/stdc++.h>
using namespace std;

int pips[28], fits[2][7];
unordered_map<long long, int> memo;

int lead(int s, int x, int y, int p) {
    if (x > y) swap(x, y);
    if (!(s & (fits[p][x] | fits[p][y])))
        return s & (fits[!p][x] | fits[!p][y]) ? -lead(s, x, y, !p) : 0;
    long long key = (long long)s << 7 | x << 4 | y << 1 | p;
    if (auto it = memo.find(key); it != memo.end()) return it->second;
    int best = INT_MIN;
    for (int side = 0; side < 2; side++, swap(x, y))
        for (int t = s & fits[p][x]; t; t &= t - 1) {
            int i = __builtin_ctz(t), z = pips[i] - x;
            best = max(best, ((z + y) % 5 ? 0 : z + y) - lead(s ^ 1 << i, z, y, !p));
        }
    return memo[key] = best;
}

int main() {
    int n, x, y;
    cin >> n >> x >> y;
    for (int i = 0; i < n; i++) {
        int owner, a, b;
        cin >> owner >> a >> b;
        pips[i] = a + b;
        fits[owner][a] |= 1 << i;
        fits[owner][b] |= 1 << i;
    }
    cout << lead((1 << n) - 1, x, y, 0) << "\n";
}
