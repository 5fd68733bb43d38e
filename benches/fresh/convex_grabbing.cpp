#include <algorithm>
#include <climits>
#include <iostream>
#include <vector>
using namespace std;

int n, x[26], y[26], value[26], right_of[26][26];
vector<int> memo;

bool corner(int s, int i) {
    int others = s ^ 1 << i;
    for (int rest = others; rest; rest &= rest - 1)
        if (!(s & right_of[i][__builtin_ctz(rest)])) return true;
    return others == 0;
}

int lead(int s) {
    if (s == 0) return 0;
    if (memo[s] != INT_MIN) return memo[s];
    int best = INT_MIN;
    for (int rest = s; rest; rest &= rest - 1) {
        int i = __builtin_ctz(rest);
        if (corner(s, i)) best = max(best, value[i] - lead(s ^ 1 << i));
    }
    return memo[s] = best;
}

int main() {
    cin >> n;
    for (int i = 0; i < n; i++) cin >> x[i] >> y[i] >> value[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                if ((x[j] - x[i]) * (y[k] - y[i]) < (y[j] - y[i]) * (x[k] - x[i])) right_of[i][j] |= 1 << k;
    memo.assign(1 << n, INT_MIN);
    cout << lead((1 << n) - 1) << "\n";
}
