#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

#include "state_table.h"
using namespace std;
using u64 = uint64_t;

int combine(int a, int b) { return min(a, b); }
using Table = StateTable<combine>;

// The state labels the last w junctions by their tree, with 0 for a booth or a junction with no road left.
int main() {
    int n, m, w = 1;
    cin >> n >> m;
    vector<int> cost(n), last(n);
    for (int& x : cost) cin >> x;
    vector<vector<int>> earlier(n);
    while (m--) {
        int a, b;
        cin >> a >> b;
        if (a > b) swap(a, b);
        earlier[b].push_back(b - a);
        last[a] = max(last[a], b);
        w = max(w, b - a);
    }
    Table cur, nxt;
    cur.add(0, 0);
    for (int v = 0; v < n; v++) {
        vector<int> live;
        for (int d = 0; d < w && d <= v; d++)
            if (last[v - d] > v) live.push_back(d);
        nxt.clear();
        for (size_t i = 0; i < cur.key.size(); i++) {
            int label[16] = {};
            for (int d = 1; d <= w; d++) label[d] = cur.key[i] >> 4 * (d - 1) & 15;
            auto encode = [&] {
                int name[17] = {}, names = 0;
                u64 t = 0;
                for (int d : live) {
                    if (!label[d]) continue;
                    if (!name[label[d]]) name[label[d]] = ++names;
                    t |= u64(name[label[d]]) << 4 * d;
                }
                return t;
            };
            nxt.add(encode(), cur.value[i] + cost[v]);
            int joined = 0;
            bool cycle = false;
            for (int d : earlier[v])
                if (label[d]) cycle |= joined >> label[d] & 1, joined |= 1 << label[d];
            if (cycle) continue;
            label[0] = 16;
            for (int d = 1; d <= w; d++)
                if (joined >> label[d] & 1) label[d] = 16;
            nxt.add(encode(), cur.value[i]);
        }
        swap(cur, nxt);
    }
    cout << cur.value[0] << "\n";
}
