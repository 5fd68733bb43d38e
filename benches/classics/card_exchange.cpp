#include <bits/stdc++.h>
using namespace std;

int n;
vector<int> card, lower, ternary, memo;

int lead(int mine, int theirs) {
    if (!mine) return 0;
    int &known = memo[ternary[mine] + 2 * ternary[theirs]];
    if (known != INT_MIN) return known;
    int best = INT_MIN;
    for (int s = mine; s; s &= s - 1) {
        int i = __builtin_ctz(s), rest = mine ^ 1 << i;
        best = max(best, -lead(theirs, rest));
        for (int t = lower[i] & ~(mine | theirs); t; t &= t - 1) {
            int j = __builtin_ctz(t);
            best = max(best, card[j] - lead(theirs, rest | 1 << j));
        }
    }
    return known = best;
}

int main() {
    int a, b, c;
    cin >> a >> b >> c;
    n = a + b + c;
    card.resize(n);
    for (int &x : card) cin >> x;
    lower.resize(n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (card[j] < card[i]) lower[i] |= 1 << j;
    ternary.resize(1 << n);
    for (int s = 1; s < 1 << n; s++) ternary[s] = 3 * ternary[s >> 1] + (s & 1);
    memo.assign(2 * ternary.back() + 1, INT_MIN);
    cout << lead((1 << a) - 1, ((1 << b) - 1) << a) << "\n";
}
