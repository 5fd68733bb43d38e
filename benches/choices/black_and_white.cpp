#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "state_table.h"
using namespace std;
using u64 = uint64_t;

int combine(int a, int b) { return (a + b) % 1000000007; }
using Table = StateTable<combine>;

// A state: 4 bits of component label per column, then the columns' colours (from bit 48),
// the colour up and to the left (bit 60), and which colours are finished (from bit 61).
int main() {
    int n, m;
    cin >> n >> m;
    vector<string> g(n);
    for (auto& row : g) cin >> row;
    Table cur, nxt;
    cur.add(0, 1);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            nxt.clear();
            for (size_t i = 0; i < cur.key.size(); i++) {
                u64 s = cur.key[i];
                int colours = s >> 48 & 4095, corner = s >> 60 & 1;
                int up = r ? colours >> c & 1 : -1, left = c ? colours >> (c - 1) & 1 : -1;
                for (int x = 0; x < 2; x++) {
                    int done = s >> 61;
                    if (g[r][c] == "#o"[x] || done >> x & 1) continue;
                    if (up == x && left == x && corner == x) continue;
                    int label[12];
                    for (int j = 0; j < m; j++) label[j] = s >> 4 * j & 15;
                    if (r && up != x && count(label, label + m, label[c]) == 1) {
                        int same = 0;
                        for (int j = 0; j < m; j++) same += (colours >> j & 1) == up;
                        if (same > 1) continue;
                        done |= 1 << up;
                    }
                    if (up == x && left == x) replace(label, label + m, +label[c], +label[c - 1]);
                    else if (left == x) label[c] = label[c - 1];
                    else if (up != x) label[c] = 15;
                    int name[16] = {}, names = 0;
                    u64 t = u64((colours & ~(1 << c)) | x << c) << 48 | u64(up == 1 && c + 1 < m) << 60 | u64(done) << 61;
                    for (int j = 0; j < m; j++) {
                        if (!label[j]) continue;
                        if (!name[label[j]]) name[label[j]] = ++names;
                        t |= u64(name[label[j]]) << 4 * j;
                    }
                    nxt.add(t, cur.value[i]);
                }
            }
            swap(cur, nxt);
        }
    long long total = 0;
    for (size_t i = 0; i < cur.key.size(); i++) {
        int seen[2] = {};
        for (int j = 0; j < m; j++) seen[cur.key[i] >> (48 + j) & 1] |= 1 << (cur.key[i] >> 4 * j & 15);
        if (!(seen[0] & (seen[0] - 1)) && !(seen[1] & (seen[1] - 1))) total += cur.value[i];
    }
    cout << total % 1000000007 << "\n";
}
