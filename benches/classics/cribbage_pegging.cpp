#include <bits/stdc++.h>
using namespace std;

const int UNKNOWN = -128;
int n, card[22];
vector<signed char> memo;

int lead(int s, int total) {
    signed char &m = memo[s * 32 + total];
    if (m != UNKNOWN) return m;
    int best = UNKNOWN;
    for (int r = s; r; r &= r - 1) {
        int i = __builtin_ctz(r), t = total + card[i];
        if (t <= 31) best = max(best, (t == 15 || t == 31 ? 2 : 0) - lead(s ^ 1 << i, t));
    }
    if (best == UNKNOWN) best = total == 0 ? 0 : lead(s, 0) - (total < 31);
    return m = best;
}

int main() {
    cin >> n;
    for (int i = 0; i < n; i++) cin >> card[i];
    memo.assign(32 << n, UNKNOWN);
    cout << lead((1 << n) - 1, 0) << "\n";
}
