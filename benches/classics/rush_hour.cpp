#include <bits/stdc++.h>
using namespace std;
using u64 = unsigned long long;

int main() {
    int n, k;
    cin >> n >> k;
    vector<int> len(k);
    u64 cell[20][8] = {}, body[20][8] = {}, start = 0;
    for (int i = 0; i < k; i++) {
        int vertical, line, from;
        cin >> vertical >> line >> len[i] >> from;
        start |= (u64)from << 3 * i;
        for (int p = 0; p < n; p++) cell[i][p] = 1ULL << (vertical ? p * n + line : line * n + p);
        for (int p = 0; p + len[i] <= n; p++)
            for (int d = 0; d < len[i]; d++) body[i][p] |= cell[i][p + d];
    }
    unordered_set<u64> seen;
    seen.reserve(1 << 21);
    seen.insert(start);
    vector<u64> level{start}, next;
    for (int moves = 0; !level.empty(); moves++) {
        for (u64 s : level) {
            if (int(s & 7) + len[0] == n) {
                cout << moves << "\n";
                return 0;
            }
            u64 taken = 0;
            for (int i = 0; i < k; i++) taken |= body[i][s >> 3 * i & 7];
            for (int i = 0; i < k; i++) {
                int p = s >> 3 * i & 7;
                u64 unit = 1ULL << 3 * i;
                if (p > 0 && !(taken & cell[i][p - 1]) && seen.insert(s - unit).second) next.push_back(s - unit);
                if (p + len[i] < n && !(taken & cell[i][p + len[i]]) && seen.insert(s + unit).second)
                    next.push_back(s + unit);
            }
        }
        swap(level, next);
        next.clear();
    }
    cout << "-1\n";
}
