#include <bits/stdc++.h>
using namespace std;
using u64 = unsigned long long;
const u64 P = 1000000007;

u64 inverse(u64 x) {
    u64 r = 1;
    for (u64 e = P - 2; e; e >>= 1, x = x * x % P)
        if (e & 1) r = r * x % P;
    return r;
}

int main() {
    int n;
    cin >> n;
    vector<u64> a(n);
    for (auto &x : a) cin >> x;
    int all = (1 << n) - 1;
    vector<vector<u64>> chance(n, vector<u64>(n));
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) chance[i][j] = a[i] * inverse(a[i] + a[j]) % P;
    vector<u64> weak(all + 1), sweep(all + 1), loses(n);
    u64 answer = 0;
    for (int s = 1; s <= all; s++) {
        int rest = all ^ s;
        for (int j = 0; j < n; j++) {
            loses[j] = 1;
            for (int t = s; t; t &= t - 1) loses[j] = loses[j] * chance[__builtin_ctz(t)][j] % P;
        }
        // sweep[t]: the chance that s is strongly connected and beats all of t.
        sweep[0] = (1 + P - weak[s] % P) % P;
        for (int t = -rest & rest; t; t = (t - rest) & rest) {
            sweep[t] = sweep[t & (t - 1)] * loses[__builtin_ctz(t)] % P;
            weak[s | t] += sweep[t];
        }
        answer = (answer + __builtin_popcount(s) * sweep[rest]) % P;
    }
    cout << answer << "\n";
}
