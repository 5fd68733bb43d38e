#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

// Broken profile in base 4: the last colour of each column.
int main() {
    const int MOD = 998244353;
    int n, m;
    cin >> n >> m;
    int size = 1 << 2 * m;
    vector<int> cur(size), nxt(size);
    cur[0] = 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int given;
            cin >> given;
            fill(nxt.begin(), nxt.end(), 0);
            for (int s = 0; s < size; s++) {
                if (!cur[s]) continue;
                int up = r ? s >> 2 * c & 3 : -1, left = c ? s >> (2 * c - 2) & 3 : -1;
                for (int x = 0; x < 4; x++) {
                    if (x == up || x == left || (given && x != given - 1)) continue;
                    int& to = nxt[(s & ~(3 << 2 * c)) | x << 2 * c];
                    if ((to += cur[s]) >= MOD) to -= MOD;
                }
            }
            swap(cur, nxt);
        }
    long long total = 0;
    for (int v : cur) total += v;
    cout << total % MOD << "\n";
}
