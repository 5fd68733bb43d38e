#include <bits/stdc++.h>
using namespace std;

int n, m, cards[300], points[300];
vector<int> memo;

int lead(int s) {
    if (memo[s] != INT_MIN) return memo[s];
    int best = INT_MIN;
    for (int i = 0; i < m; i++)
        if (cards[i] && (cards[i] & s) == cards[i]) best = max(best, points[i] - lead(s ^ cards[i]));
    return memo[s] = best == INT_MIN ? 0 : best;
}

int main() {
    cin >> n >> m;
    for (int i = 0; i < m; i++) {
        string row;
        cin >> row >> points[i];
        for (int j = 0; j < n; j++)
            if (row[j] == '1') cards[i] |= 1 << j;
    }
    memo.assign(1 << n, INT_MIN);
    cout << lead((1 << n) - 1) << "\n";
}
