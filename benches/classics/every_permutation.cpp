#include <bits/stdc++.h>
using namespace std;

int after[5002][26];

int main() {
    int n, len;
    cin >> n >> len;
    vector<int> text(len);
    for (int &c : text) cin >> c;
    for (int p = len + 1; p >= 0; p--)
        for (int c = 0; c < n; c++)
            after[p][c] = p >= len ? len + 1 : text[p] == c ? p + 1 : after[p + 1][c];
    vector<int> need(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int best = 0;
        for (int t = s; t; t &= t - 1) {
            int c = __builtin_ctz(t);
            best = max(best, after[need[s ^ 1 << c]][c]);
        }
        need[s] = best;
    }
    cout << (need.back() <= len ? need.back() : -1) << "\n";
}
