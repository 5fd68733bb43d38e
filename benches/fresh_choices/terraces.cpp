#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;
using ll = long long;
using u64 = unsigned long long;

// Broken profile over the reachable heights of the last m cells, three bits each.
int main() {
    int n, m, k;
    cin >> n >> m >> k;
    vector<int> old(n * m), hard(n * m);
    for (auto& x : old) cin >> x;
    for (auto& x : hard) cin >> x;
    unordered_map<u64, ll> cur{{0, 0}}, nxt;
    for (int v = 0; v < n * m; v++) {
        int c = v % m;
        nxt.clear();
        for (auto [s, cost] : cur) {
            int lo = 0, hi = k - 1;
            auto beside = [&](int h) { lo = max(lo, h - 1), hi = min(hi, h + 1); };
            if (v >= m) beside(s >> 3 * c & 7);
            if (c) beside(s >> 3 * (c - 1) & 7);
            for (int h = lo; h <= hi; h++) {
                ll total = cost + (ll)hard[v] * (h - old[v]) * (h - old[v]);
                auto [it, fresh] = nxt.try_emplace((s & ~(7ULL << 3 * c)) | (u64)h << 3 * c, total);
                if (!fresh) it->second = min(it->second, total);
            }
        }
        swap(cur, nxt);
    }
    ll best = 1e18;
    for (auto [s, cost] : cur) best = min(best, cost);
    cout << best << "\n";
}
