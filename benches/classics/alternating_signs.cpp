#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;
int main() {
    int n;
    cin >> n;
    int S = 1 << n;
    // Indexed by the column sums; lo has row sum 0 and hi has row sum 1.
    vector<int> lo(S), hi(S);
    lo[0] = 1;
    for (int r = 0; r < n; r++) {
        string line;
        cin >> line;
        for (int c = 0; c < n; c++) {
            if (line[c] == '#') continue;
            int b = 1 << c;
            for (int s = 0; s < S; s++) {
                if (s & b) continue;
                int v = lo[s] + hi[s | b];
                if (v >= MOD) v -= MOD;
                lo[s] = hi[s | b] = v;
            }
        }
        lo.swap(hi);
        fill(hi.begin(), hi.end(), 0);
    }
    cout << lo[S - 1] << "\n";
}
