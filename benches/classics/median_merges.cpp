#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> len(n);
    vector<pair<long long, int>> items;
    for (int i = 0; i < n; i++) {
        cin >> len[i];
        for (int k = 0; k < len[i]; k++) {
            long long x;
            cin >> x;
            items.push_back({x, i});
        }
    }
    sort(items.begin(), items.end());
    vector<long long> median(1 << n), cost(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int size = 0, seen = 0;
        for (int i = 0; i < n; i++)
            if (s >> i & 1) size += len[i];
        for (auto [x, i] : items) {
            seen += s >> i & 1;
            if (2 * seen >= size) {
                median[s] = x;
                break;
            }
        }
        if (!(s & (s - 1))) continue;
        long long best = LLONG_MAX;
        for (int a = (s - 1) & s; a > (s ^ a); a = (a - 1) & s)
            best = min(best, cost[a] + cost[s ^ a] + llabs(median[a] - median[s ^ a]));
        cost[s] = best + size;
    }
    cout << cost.back() << "\n";
}
