#include <bits/stdc++.h>
using namespace std;
int value[50];
long long near[50];
unordered_map<long long, int> memo;
int lead(long long open) {
    if (!open) return 0;
    if (auto it = memo.find(open); it != memo.end()) return it->second;
    int best = INT_MIN;
    for (long long rest = open; rest; rest &= rest - 1) {
        int v = __builtin_ctzll(rest);
        best = max(best, value[v] - lead(open & ~near[v]));
    }
    return memo[open] = best;
}
int main() {
    int n, m;
    cin >> n >> m;
    for (int v = 0; v < n; v++) cin >> value[v], near[v] = 1LL << v;
    while (m--) {
        int a, b;
        cin >> a >> b;
        near[a] |= 1LL << b;
        near[b] |= 1LL << a;
    }
    cout << lead((1LL << n) - 1) << "\n";
}
