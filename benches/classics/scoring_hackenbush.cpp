#include <bits/stdc++.h>
using namespace std;

int at[25], u[24], v[24], value[24], touching[24];

int main() {
    int n, m;
    cin >> n >> m;
    for (int e = 0; e < m; e++) {
        cin >> u[e] >> v[e] >> value[e];
        at[u[e]] |= 1 << e;
        at[v[e]] |= 1 << e;
    }
    for (int e = 0; e < m; e++) touching[e] = at[u[e]] | at[v[e]];
    // lead[s] is the lead of the player who moves once the loose edges of s have fallen, less their value.
    vector<int> lead(1 << m);
    for (int s = 1; s < 1 << m; s++) {
        int held = s & at[0];
        for (int todo = held; todo && held != s;) {
            int fresh = touching[__builtin_ctz(todo)] & s & ~held;
            held |= fresh;
            todo = (todo & (todo - 1)) | fresh;
        }
        if (held != s) {
            int e = __builtin_ctz(s ^ held);
            lead[s] = lead[s ^ 1 << e] - value[e];
            continue;
        }
        int best = INT_MIN;
        for (int t = s; t; t &= t - 1) {
            int e = __builtin_ctz(t);
            best = max(best, value[e] - lead[s ^ 1 << e]);
        }
        lead[s] = best;
    }
    cout << lead.back() << "\n";
}
