#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;
using ll = long long;
using u64 = unsigned long long;

// Connectivity DP with canonical labels, four bits a column. Label 1 is joined to the top.
const ll P = 998244353;
int main() {
    int n, m;
    cin >> n >> m;
    ll percent = 1;
    for (ll b = 100, e = P - 2; e; e /= 2, b = b * b % P)
        if (e & 1) percent = percent * b % P;
    u64 first = 0;
    for (int i = 0; i < m; i++) first |= 1ULL << 4 * i;
    unordered_map<u64, ll> cur{{first, 1}}, nxt;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            ll p;
            cin >> p;
            p = p * percent % P;
            nxt.clear();
            for (auto [s, chance] : cur) {
                int a[16];
                for (int i = 0; i < m; i++) a[i] = s >> 4 * i & 15;
                auto add = [&](ll w) {
                    int name[16] = {0, 1}, pieces = 1;
                    bool wet = false;
                    u64 t = 0;
                    for (int i = 0; i < m; i++) {
                        if (a[i] && !name[a[i]]) name[a[i]] = ++pieces;
                        wet |= a[i] == 1;
                        t |= (u64)name[a[i]] << 4 * i;
                    }
                    if (!wet) return;
                    ll& x = nxt[t];
                    x = (x + chance * w) % P;
                };
                int up = a[c], left = c ? a[c - 1] : 0;
                a[c] = 0;
                add(P + 1 - p);
                a[c] = left ? left : up ? up : 15;
                if (up && left) replace(a, a + m, max(up, left), min(up, left));
                add(p);
            }
            swap(cur, nxt);
        }
    ll total = 0;
    for (auto [s, chance] : cur) total += chance;
    cout << total % P << "\n";
}
