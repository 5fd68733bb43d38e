#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<uint64_t> buyers(n);
    for (int c = 0; c < m; c++) {
        string s;
        cin >> s;
        for (int p = 0; p < n; p++)
            if (s[p] == '1') buyers[p] |= 1ULL << c;
    }
    int all = (1 << n) - 1;
    vector<uint64_t> touched(all + 1);
    for (int s = 1; s <= all; s++) touched[s] = touched[s & (s - 1)] | buyers[__builtin_ctz(s)];
    vector<uint8_t> best(all + 1);
    for (int s = 1; s <= all; s++) {
        int r = m;
        for (int t = s; t; t &= t - 1) {
            int p = __builtin_ctz(t);
            int open = __builtin_popcountll(touched[s] & (touched[all ^ s] | buyers[p]));
            r = min(r, max<int>(best[s ^ 1 << p], open));
        }
        best[s] = r;
    }
    cout << (int)best[all] << "\n";
}
