#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<int> a(n);
    for (auto &x : a) cin >> x;
    int leader = max_element(a.begin(), a.end()) - a.begin();
    vector<long long> dp((size_t(1) << n) * n * (m + 1));
    auto row = [&](int s, int i) { return &dp[(size_t(s) * n + i) * (m + 1)]; };
    row(0, leader)[0] = 1;
    int full = (1 << n) - 1;
    for (int s = 0; s < full; s++) {
        int left = n - __builtin_popcount(s);
        for (int i = 0; i < n; i++) {
            if (s ? !(s >> i & 1) : i != leader) continue;
            long long *from = row(s, i);
            for (int j = 0; j < n; j++) {
                if (s >> j & 1) continue;
                int cost = max(0, a[i] - a[j] + (j > i)) * left;
                long long *to = row(s | 1 << j, j);
                for (int k = 0; k + cost <= m; k++) to[k + cost] += from[k];
            }
        }
    }
    long long ans = 0;
    for (int i = 0; i < n; i++)
        for (int k = 0; k <= m; k++) ans += row(full, i)[k];
    cout << ans << "\n";
}
