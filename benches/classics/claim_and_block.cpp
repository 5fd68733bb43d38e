#include <algorithm>
#include <climits>
#include <iostream>
#include <string>
#include <unordered_map>
using namespace std;
using Mask = unsigned long long;

int value[50];
Mask blocked[50];
unordered_map<Mask, int> memo;

int lead(Mask left) {
    if (left == 0) return 0;
    if (auto it = memo.find(left); it != memo.end()) return it->second;
    int best = INT_MIN;
    for (Mask rest = left; rest; rest &= rest - 1) {
        int v = __builtin_ctzll(rest);
        best = max(best, value[v] - lead(left & ~blocked[v]));
    }
    return memo[left] = best;
}

int main() {
    int n;
    cin >> n;
    for (int v = 0; v < n; v++) cin >> value[v];
    for (int v = 0; v < n; v++) {
        string row;
        cin >> row;
        blocked[v] = 1ULL << v;
        for (int u = 0; u < n; u++)
            if (row[u] == '1') blocked[v] |= 1ULL << u;
    }
    cout << lead((1ULL << n) - 1) << "\n";
}
