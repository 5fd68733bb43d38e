#include <cstdio>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> closed(n);
    for (int v = 0; v < n; v++) {
        closed[v] = 1 << v;
        for (int u = 0; u < n; u++) {
            char c;
            cin >> c;
            if (c == '1') closed[v] |= 1 << u;
        }
    }
    // s is the set of vertices that could still be kept.
    vector<int> largest(1 << n);
    vector<double> chance(1 << n);
    chance[0] = 1;
    for (int s = 1; s < 1 << n; s++) {
        int best = 0;
        double total = 0;
        for (int rest = s; rest; rest &= rest - 1) {
            int t = s & ~closed[__builtin_ctz(rest)];
            if (largest[t] + 1 > best) {
                best = largest[t] + 1;
                total = 0;
            }
            if (largest[t] + 1 == best) total += chance[t];
        }
        largest[s] = best;
        chance[s] = total / __builtin_popcount(s);
    }
    printf("%.9f\n", chance[(1 << n) - 1]);
}
