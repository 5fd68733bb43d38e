#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;
using ll = long long;
using u64 = unsigned long long;

// Connectivity DP with canonical labels, three bits a column, and the number of plots above them.
int main() {
    int n, m, k;
    cin >> n >> m >> k;
    unordered_map<u64, ll> cur{{0, 0}}, nxt;
    ll best = -1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            ll oil;
            cin >> oil;
            nxt.clear();
            for (auto [s, value] : cur) {
                int a[16], used = s >> 3 * m;
                for (int i = 0; i < m; i++) a[i] = s >> 3 * i & 7;
                auto add = [&](int plots, ll v) {
                    int name[9] = {}, pieces = 0;
                    u64 t = (u64)plots << 3 * m;
                    for (int i = 0; i < m; i++) {
                        if (a[i] && !name[a[i]]) name[a[i]] = ++pieces;
                        t |= (u64)name[a[i]] << 3 * i;
                    }
                    if (plots == k) {
                        if (pieces == 1) best = max(best, v);
                        return;
                    }
                    ll& x = nxt[t];
                    x = max(x, v);
                };
                int up = a[c], left = c ? a[c - 1] : 0;
                a[c] = 0;
                if (!up || count(a, a + m, up)) add(used, value);
                if (up && left) replace(a, a + m, up, left);
                a[c] = left ? left : up ? up : 8;
                add(used + 1, value + oil);
            }
            swap(cur, nxt);
        }
    cout << best << "\n";
}
