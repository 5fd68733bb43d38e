#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;
using ll = long long;
using u64 = unsigned long long;

// Skyline DP: three bits a column tell how many more of its cells are already paved.
int main() {
    int n, m, k;
    cin >> n >> m >> k;
    vector<ll> price(k);
    for (auto& p : price) cin >> p;
    vector<string> yard(n);
    for (auto& r : yard) cin >> r;
    unordered_map<u64, ll> cur{{0, 0}}, nxt;
    auto add = [&](u64 t, ll v) {
        auto [it, fresh] = nxt.try_emplace(t, v);
        if (!fresh) it->second = min(it->second, v);
    };
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int fits = 0;
            for (int s = 1; s <= k && r + s <= n && c + s <= m; s++) {
                bool ok = true;
                for (int i = 0; i < s; i++) ok &= yard[r + i].substr(c, s).find('#') == string::npos;
                if (ok) fits = s;
            }
            nxt.clear();
            u64 unit = 1ULL << 3 * c;
            for (auto [t, v] : cur) {
                if (t >> 3 * c & 7) add(t - unit, v);
                else if (!fits) add(t, v);
                else {
                    u64 ones = 0;
                    for (int s = 1; s <= fits && !(t >> 3 * (c + s - 1) & 7); s++) {
                        ones |= unit << 3 * (s - 1);
                        add(t + ones * s - unit, v + price[s - 1]);
                    }
                }
            }
            swap(cur, nxt);
        }
    cout << cur[0] << "\n";
}
