#include <bits/stdc++.h>
using namespace std;

const int UNKNOWN = INT_MIN;
int n, prize[22], arcs[22];
vector<int> memo;

int lead(int seen, int at) {
    int moves = arcs[at] & ~seen;
    if (!moves) return 0;
    int &best = memo[seen * n + at];
    if (best != UNKNOWN) return best;
    for (; moves; moves &= moves - 1) {
        int v = __builtin_ctz(moves);
        best = max(best, prize[v] - lead(seen | 1 << v, v));
    }
    return best;
}

int main() {
    cin >> n;
    for (int i = 0; i < n; i++) cin >> prize[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            char c;
            cin >> c;
            if (c == '1') arcs[i] |= 1 << j;
        }
    memo.assign(n << n, UNKNOWN);
    int ans = INT_MIN;
    for (int v = 0; v < n; v++) ans = max(ans, prize[v] - lead(1 << v, v));
    cout << ans << "\n";
}
