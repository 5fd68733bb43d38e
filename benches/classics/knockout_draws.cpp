#include <bits/stdc++.h>
using namespace std;

int n;
int beats[20];
vector<array<long long, 20>> ways;
vector<char> known;

void solve(int s) {
    if (known[s]) return;
    known[s] = 1;
    int size = __builtin_popcount(s);
    if (size == 1) {
        ways[s][__builtin_ctz(s)] = 1;
        return;
    }
    for (int t = (s - 1) & s; t; t = (t - 1) & s) {
        if (__builtin_popcount(t) != size / 2) continue;
        int u = s ^ t;
        solve(t);
        solve(u);
        for (int a = t; a; a &= a - 1) {
            int i = __builtin_ctz(a);
            long long x = ways[t][i];
            if (!x) continue;
            for (int b = u; b; b &= b - 1) {
                int j = __builtin_ctz(b);
                ways[s][beats[i] >> j & 1 ? i : j] += x * ways[u][j];
            }
        }
    }
}

int main() {
    cin >> n;
    for (int i = 0; i < n; i++) {
        string s;
        cin >> s;
        for (int j = 0; j < n; j++)
            if (s[j] == '1') beats[i] |= 1 << j;
    }
    ways.resize(1 << n);
    known.resize(1 << n);
    int all = (1 << n) - 1;
    solve(all);
    for (int i = 0; i < n; i++) cout << ways[all][i] << " \n"[i == n - 1];
}
