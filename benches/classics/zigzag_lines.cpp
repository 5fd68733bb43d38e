#include <bits/stdc++.h>
using namespace std;
const unsigned P = 1000000007;

void add(unsigned &a, unsigned b) {
    a += b;
    if (a >= P) a -= P;
}

int main() {
    int n, m;
    cin >> n >> m;
    // The mask is the leftmost course still open to the current line.
    vector<unsigned> ways(1 << n), next(1 << n);
    ways[0] = 1;
    for (int line = 0; line < m; line++)
        for (int i = 0; i < n; i++) {
            int rule;
            cin >> rule;
            fill(next.begin(), next.end(), 0);
            for (int s = 0; s < 1 << n; s++) {
                if (!ways[s]) continue;
                if (s >> i & 1) {
                    if (rule != 0) add(next[s], ways[s]);
                    continue;
                }
                if (rule != 1) add(next[s], ways[s]);
                if (rule != 0) {
                    int later = s >> i << i;
                    add(next[s ^ (later & -later) ^ 1 << i], ways[s]);
                }
            }
            swap(ways, next);
        }
    cout << accumulate(ways.begin(), ways.end(), 0ULL) % P << "\n";
}
