#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <vector>
using namespace std;

// A cost for each assignment of some masts, two bits to a mast. The masts are in falling order.
struct Factor {
    vector<int> masts, cost;
};

// DP on the tree decomposition that removing masts from the last to the first gives.
int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<Factor>> bucket(n);
    for (int v = 0; v < n; v++) {
        Factor f{{v}, vector<int>(4)};
        for (int& x : f.cost) cin >> x;
        bucket[v].push_back(f);
    }
    long long total = 0;
    while (m--) {
        int a, b, penalty;
        cin >> a >> b >> penalty;
        if (a == b) {
            total += 2 * penalty;
            continue;
        }
        Factor f{{max(a, b), min(a, b)}, vector<int>(16)};
        for (int s = 0; s < 16; s++) f.cost[s] = penalty * max(0, 2 - abs(s / 4 - s % 4));
        bucket[max(a, b)].push_back(f);
    }
    for (int v = n - 1; v >= 0; v--) {
        vector<int> bag;
        for (auto& f : bucket[v]) bag.insert(bag.end(), f.masts.begin() + 1, f.masts.end());
        sort(bag.rbegin(), bag.rend());
        bag.erase(unique(bag.begin(), bag.end()), bag.end());
        int size = 1 << 2 * bag.size();
        vector<array<int, 4>> sum(size);
        for (auto& f : bucket[v]) {
            vector<int> shift;
            for (size_t i = 1; i < f.masts.size(); i++)
                shift.push_back(2 * (find(bag.begin(), bag.end(), f.masts[i]) - bag.begin()));
            for (int s = 0; s < size; s++) {
                int at = 0;
                for (size_t i = 0; i < shift.size(); i++) at |= (s >> shift[i] & 3) << (2 * i + 2);
                for (int x = 0; x < 4; x++) sum[s][x] += f.cost[at + x];
            }
        }
        bucket[v].clear();
        vector<int> best(size);
        for (int s = 0; s < size; s++) best[s] = *min_element(sum[s].begin(), sum[s].end());
        if (bag.empty()) total += best[0];
        else bucket[bag[0]].push_back({bag, move(best)});
    }
    cout << total << "\n";
}
