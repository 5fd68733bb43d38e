#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <vector>

#include "state_table.h"
using namespace std;
using u64 = uint64_t;

int combine(int a, int b) { return max(a, b); }
using Table = StateTable<combine>;

// Road by road, with 5 bits for each town of a sliding window: unused, passed through, or the
// first or last town of a piece of the drive, with the slot of that piece's other end.
const int SLOTS = 12, SOURCE = 12, UNUSED = 0, PASSED = 1, FIRST = 2, LAST = 16;
int get(u64 s, int i) { return s >> 5 * i & 31; }
u64 put(u64 s, int i, u64 x) { return (s & ~(31ull << 5 * i)) | x << 5 * i; }

int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<array<int, 3>>> roads(n);
    while (m--) {
        int a, b, length;
        cin >> a >> b >> length;
        if (b != 0 && a != n - 1 && a != b) roads[min(a, b)].push_back({a % SLOTS, b % SLOTS, length});
    }
    Table cur, nxt;
    cur.add(LAST + SOURCE, 0);
    for (int v = 0; v < n - 1; v++) {
        for (auto [a, b, length] : roads[v]) {
            nxt.clear();
            for (size_t i = 0; i < cur.key.size(); i++) {
                u64 s = cur.key[i];
                nxt.add(s, cur.value[i]);
                int x = get(s, a), y = get(s, b);
                if ((x != UNUSED && x < LAST) || y == PASSED || y >= LAST) continue;
                int first = x == UNUSED ? a : x - LAST, last = y == UNUSED ? b : y - FIRST;
                if (first == b) continue;
                s = put(put(s, a, PASSED), b, PASSED);
                if (first != SOURCE) s = put(s, first, FIRST + last);
                nxt.add(put(s, last, LAST + first), cur.value[i] + length);
            }
            swap(cur, nxt);
        }
        nxt.clear();
        for (size_t i = 0; i < cur.key.size(); i++)
            if (get(cur.key[i], v % SLOTS) <= PASSED) nxt.add(put(cur.key[i], v % SLOTS, UNUSED), cur.value[i]);
        swap(cur, nxt);
    }
    int best = -1;
    for (size_t i = 0; i < cur.key.size(); i++)
        if (cur.key[i] == put(0, (n - 1) % SLOTS, LAST + SOURCE)) best = cur.value[i];
    cout << best << "\n";
}
