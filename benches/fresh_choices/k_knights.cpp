#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
using ll = long long;

// Broken profile over the last 2m + 1 squares, with the number of knights.
const int P = 1000000007;
int main() {
    int n, m, k;
    cin >> n >> m >> k;
    int size = 1 << (2 * m + 1), w = k + 1;
    vector<int> cur((size_t)size * w), nxt(cur.size());
    vector<char> live(size), next_live(size);
    cur[0] = live[0] = 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            char square;
            cin >> square;
            int attack = 0;
            for (auto [dr, dc] : {pair{1, -2}, {1, 2}, {2, -1}, {2, 1}})
                if (r >= dr && c + dc >= 0 && c + dc < m) attack |= 1 << (dr * m - dc - 1);
            for (int s = 0; s < size; s++) {
                if (!live[s]) continue;
                int* from = &cur[(size_t)s * w];
                for (int put = 0; put <= (square == '.' && !(s & attack)); put++) {
                    int t = (s << 1 | put) & (size - 1);
                    int* to = &nxt[(size_t)t * w + put];
                    next_live[t] = 1;
                    for (int j = 0; j + put < w; j++) {
                        int x = to[j] + from[j];
                        to[j] = x >= P ? x - P : x;
                    }
                }
                fill(from, from + w, 0);
                live[s] = 0;
            }
            swap(cur, nxt);
            swap(live, next_live);
        }
    ll total = 0;
    for (int s = 0; s < size; s++) total += cur[(size_t)s * w + k];
    cout << total % P << "\n";
}
