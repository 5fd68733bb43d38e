#include <bits/stdc++.h>
using namespace std;
const int P = 1000000007;
int main() {
    int h, b, n;
    cin >> h >> b >> n;
    vector<int> states, cur(1 << h), nxt(1 << h);
    for (int s = 0; s < 1 << h; s++)
        if (__builtin_popcount(s) == b) states.push_back(s);
    cur[(1 << b) - 1] = 1;
    auto add = [](int &x, int y) {
        x += y;
        if (x >= P) x -= P;
    };
    while (n--) {
        for (int s : states) {
            int ways = cur[s], t = s >> 1;
            if (!ways) continue;
            cur[s] = 0;
            if (!(s & 1)) add(nxt[t], ways);
            else
                for (int open = ~t & ((1 << h) - 1); open; open &= open - 1) add(nxt[t | (open & -open)], ways);
        }
        swap(cur, nxt);
    }
    cout << cur[(1 << b) - 1] << "\n";
}
