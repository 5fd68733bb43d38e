#include <bits/stdc++.h>
using namespace std;

using Set = bitset<128>;

int main() {
    int n, k;
    cin >> n >> k;
    vector<Set> ofColour(k), touches(n);
    for (int v = 0; v < n; v++) {
        int c;
        cin >> c;
        ofColour[c][v] = 1;
    }
    for (auto &t : touches) {
        string row;
        cin >> row;
        for (int v = 0; v < n; v++) t[v] = row[v] == '1';
    }
    // Each entry is a flood and the regions that touch it.
    vector<pair<Set, Set>> level{{Set(1), touches[0]}};
    unordered_set<Set> seen{Set(1)};
    for (int moves = 0; !level.empty(); moves++) {
        for (auto &[flood, near] : level)
            if ((int)flood.count() == n) {
                cout << moves << "\n";
                return 0;
            }
        vector<pair<Set, Set>> next;
        for (auto &[flood, near] : level)
            for (auto &c : ofColour) {
                Set gain = near & c & ~flood;
                if (gain.none() || !seen.insert(flood | gain).second) continue;
                Set wider = near;
                for (int v = gain._Find_first(); v < n; v = gain._Find_next(v)) wider |= touches[v];
                next.push_back({flood | gain, wider});
            }
        level = move(next);
    }
    puts("none");
}
