#include <iostream>
#include <string>
#include <vector>
using namespace std;

const long long MOD = 1000000007;

int main() {
    int n;
    cin >> n;
    vector<int> into(n, 0);
    for (int u = 0; u < n; u++) {
        string row;
        cin >> row;
        for (int v = 0; v < n; v++) {
            if (row[v] == '1') into[v] |= 1 << u;
        }
    }
    vector<long long> two(n * n + 1, 1);
    for (int k = 1; k <= n * n; k++) two[k] = two[k - 1] * 2 % MOD;

    // split[s]: splits of s into strong components, with sign + for an odd number of them.
    vector<long long> strong(1 << n, 0), split(1 << n, 0);
    vector<int> arcs(1 << n, 0);  // arcs[r]: arcs from the current s into r
    for (int s = 1; s < 1 << n; s++) {
        int low = s & -s, rest = s ^ low;
        long long several = 0;
        for (int r = rest; r; r = (r - 1) & rest) several += strong[s ^ r] * split[r] % MOD;
        several = (MOD - several % MOD) % MOD;

        long long broken = several;
        for (int r = low; r; r = (r - s) & s) {
            arcs[r] = arcs[r & (r - 1)] + __builtin_popcount(into[__builtin_ctz(r)] & s);
            if (r != s) broken += split[s ^ r] * two[arcs[r]] % MOD;
        }
        strong[s] = (two[arcs[s]] - broken % MOD + MOD) % MOD;
        split[s] = (strong[s] + several) % MOD;
    }
    cout << strong[(1 << n) - 1] << "\n";
}
