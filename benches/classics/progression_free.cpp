#include <bits/stdc++.h>
using namespace std;
using ll = long long;

int main() {
    int n, d;
    cin >> n >> d;
    // Number the windows that can occur, with their successors.
    int all = (1 << 2 * d) - 1;
    vector<int> windows, skip, take;
    unordered_map<int, int> ids;
    auto id = [&](int w) {
        auto [it, fresh] = ids.try_emplace(w, windows.size());
        if (fresh) windows.push_back(w);
        return it->second;
    };
    id(0);
    for (size_t i = 0; i < windows.size(); i++) {
        int w = windows[i];
        bool ok = true;
        for (int g = 1; g <= d; g++)
            if (w >> (g - 1) & w >> (2 * g - 1) & 1) ok = false;
        skip.push_back(id(w << 1 & all));
        take.push_back(ok ? id((w << 1 | 1) & all) : -1);
    }
    const ll NONE = LLONG_MIN / 2;
    int count = windows.size();
    vector<ll> best(count, NONE), next(count);
    best[0] = 0;
    while (n--) {
        ll value;
        cin >> value;
        fill(next.begin(), next.end(), NONE);
        for (int i = 0; i < count; i++) {
            next[skip[i]] = max(next[skip[i]], best[i]);
            if (take[i] >= 0) next[take[i]] = max(next[take[i]], best[i] + value);
        }
        swap(best, next);
    }
    cout << *max_element(best.begin(), best.end()) << "\n";
}
