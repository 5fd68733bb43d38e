#include <bits/stdc++.h>
using namespace std;

int n, worth[30], under[30];
unordered_map<int, int> memo;

int lead(int left) {
    if (left == 0) return 0;
    auto it = memo.find(left);
    if (it != memo.end()) return it->second;
    int best = INT_MIN;
    for (int rest = left; rest; rest &= rest - 1) {
        int i = __builtin_ctz(rest);
        if (!(under[i] & left)) best = max(best, worth[i] - lead(left ^ 1 << i));
    }
    return memo[left] = best;
}

int main() {
    cin >> n;
    int total = 0;
    for (int i = 0; i < n; i++) {
        string s;
        cin >> worth[i] >> s;
        total += worth[i];
        for (int j = 0; j < n; j++) under[i] |= (s[j] - '0') << j;
    }
    int diff = lead((1 << n) - 1);
    cout << (total + diff) / 2 << " " << (total - diff) / 2 << "\n";
}
