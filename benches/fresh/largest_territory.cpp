#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

const signed char UNKNOWN = 127;
int n, adj[17], power[18];
vector<int> piece, ternary;
vector<signed char> memo;

int lead(int mine, int theirs) {
    int open = ((1 << n) - 1) & ~(mine | theirs);
    if (!open) return piece[mine] - piece[theirs];
    signed char &known = memo[ternary[mine] + 2 * ternary[theirs]];
    if (known != UNKNOWN) return known;
    int best = -n;
    for (; open; open &= open - 1) best = max(best, -lead(theirs, mine | (open & -open)));
    return known = best;
}

int main() {
    cin >> n;
    power[0] = 1;
    for (int v = 0; v < n; v++) {
        power[v + 1] = 3 * power[v];
        for (int u = 0; u < n; u++) {
            char c;
            cin >> c;
            if (c == '1') adj[v] |= 1 << u;
        }
    }
    piece.resize(1 << n);
    ternary.resize(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        ternary[s] = ternary[s & (s - 1)] + power[__builtin_ctz(s)];
        int part = 0, todo = s & -s;
        while (todo) {
            int v = __builtin_ctz(todo);
            part |= 1 << v;
            todo = (todo | (adj[v] & s)) & ~part;
        }
        piece[s] = max(__builtin_popcount(part), piece[s ^ part]);
    }
    memo.assign(power[n], UNKNOWN);
    cout << lead(0, 0) << "\n";
}
