#include <bits/stdc++.h>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    unordered_map<long long, long long> cur{{0, 0}}, nxt;
    long long best = LLONG_MIN;
    int f[12];
    // Renumbers the components, records the state and scores it if it has one component.
    auto add = [&](long long sum) {
        int name[16] = {}, parts = 0;
        long long key = 0;
        for (int i = 0; i < w; i++)
            if (f[i]) {
                if (!name[f[i]]) name[f[i]] = ++parts;
                key |= (long long)name[f[i]] << 4 * i;
            }
        if (parts == 1) best = max(best, sum);
        auto it = nxt.try_emplace(key, sum).first;
        it->second = max(it->second, sum);
    };
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            long long v;
            cin >> v;
            nxt.clear();
            for (auto [key, sum] : cur) {
                for (int i = 0; i < w; i++) f[i] = key >> 4 * i & 15;
                int up = f[c], left = c ? f[c - 1] : 0;
                f[c] = 0;
                if (!up || count(f, f + w, up)) add(sum);
                for (int i = 0; i < w; i++)
                    if (f[i] && (f[i] == up || f[i] == left)) f[i] = 15;
                f[c] = 15;
                add(sum + v);
            }
            swap(cur, nxt);
        }
    cout << best << "\n";
}
