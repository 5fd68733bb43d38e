#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;
using ll = long long;
using u64 = unsigned long long;

// Connectivity DP over a sliding window of stations: four bits of label and two of degree for each.
int w;
struct State {
    int label[10], degree[10];
};
State decode(u64 s) {
    State a;
    for (int i = 0; i < w; i++) a.label[i] = s >> 6 * i & 15, a.degree[i] = s >> (6 * i + 4) & 3;
    return a;
}
u64 encode(const State& a) {
    int name[16] = {}, pieces = 0;
    u64 s = 0;
    for (int i = 0; i < w; i++) {
        if (!name[a.label[i]]) name[a.label[i]] = ++pieces;
        s |= (u64)(name[a.label[i]] | a.degree[i] << 4) << 6 * i;
    }
    return s;
}
int main() {
    int n, m;
    cin >> n >> m;
    vector<int> ports(n);
    for (auto& p : ports) cin >> p;
    vector<vector<pair<int, ll>>> ahead(n);
    w = 1;
    while (m--) {
        int a, b;
        ll cost;
        cin >> a >> b >> cost;
        ahead[min(a, b)].push_back({abs(a - b), cost});
        w = max(w, abs(a - b) + 1);
    }
    State first{};
    for (int i = 0; i < w; i++) first.label[i] = i;
    unordered_map<u64, ll> cur{{encode(first), 0}}, nxt;
    auto add = [&](u64 t, ll v) {
        auto [it, fresh] = nxt.try_emplace(t, v);
        if (!fresh) it->second = min(it->second, v);
    };
    for (int v = 0; v + 1 < n; v++) {
        for (auto [d, cost] : ahead[v]) {
            nxt.clear();
            for (auto [s, total] : cur) {
                add(s, total);
                State a = decode(s);
                int x = a.label[0], y = a.label[d];
                if (x == y || ++a.degree[0] > ports[v] || ++a.degree[d] > ports[v + d]) continue;
                replace(a.label, a.label + w, x, y);
                add(encode(a), total + cost);
            }
            swap(cur, nxt);
        }
        nxt.clear();
        for (auto [s, total] : cur) {
            State a = decode(s);
            if (!count(a.label + 1, a.label + w, a.label[0])) continue;
            for (int i = 1; i < w; i++) a.label[i - 1] = a.label[i], a.degree[i - 1] = a.degree[i];
            a.label[w - 1] = 15, a.degree[w - 1] = 0;
            add(encode(a), total);
        }
        swap(cur, nxt);
    }
    ll best = -1;
    for (auto [s, total] : cur)
        if (best < 0 || total < best) best = total;
    cout << best << "\n";
}
