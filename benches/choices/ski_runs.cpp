#include <algorithm>
#include <array>
#include <iostream>
#include <vector>
using namespace std;

const long long MOD = 998244353;

long long power(long long a, long long e) {
    long long r = 1;
    for (; e; e /= 2, a = a * a % MOD)
        if (e & 1) r = r * a % MOD;
    return r;
}

// The state is which of the last w stations are reached.
int main() {
    int n, m, w = 1;
    cin >> n >> m;
    vector<vector<array<int, 2>>> into(n);
    long long hundredth = power(100, MOD - 2);
    while (m--) {
        int a, b, p;
        cin >> a >> b >> p;
        into[b].push_back({b - a - 1, int((100 - p) * hundredth % MOD)});
        w = max(w, b - a);
    }
    int size = 1 << w;
    vector<int> cur(size), nxt(size);
    cur[1] = 1;
    for (int v = 1; v < n; v++) {
        fill(nxt.begin(), nxt.end(), 0);
        for (int s = 0; s < size; s++) {
            if (!cur[s]) continue;
            long long missed = cur[s];
            for (auto [back, closed] : into[v])
                if (s >> back & 1) missed = missed * closed % MOD;
            int t = s << 1 & (size - 1);
            nxt[t] = (nxt[t] + missed) % MOD;
            nxt[t | 1] = (nxt[t | 1] + MOD + cur[s] - missed) % MOD;
        }
        swap(cur, nxt);
    }
    long long total = 0;
    for (int s = 1; s < size; s += 2) total += cur[s];
    cout << total % MOD << "\n";
}
