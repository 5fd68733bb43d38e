#include <bits/stdc++.h>
using namespace std;
const long long P = 998244353;
int main() {
    int n, m;
    cin >> n >> m;
    vector<int> r(n), b(n);
    for (int i = 0, x; i < m; i++) cin >> x, r[x]++;
    for (int i = 0, x; i < m; i++) cin >> x, b[x]++;
    vector<long long> fact(m + 1, 1), closed(1 << n), joined(1 << n);
    for (int i = 1; i <= m; i++) fact[i] = fact[i - 1] * i % P;
    long long total = 0;
    for (int s = 1; s < 1 << n; s++) {
        int reds = 0, blues = 0;
        for (int i = 0; i < n; i++)
            if (s >> i & 1) reds += r[i], blues += b[i];
        if (reds != blues) continue;
        closed[s] = fact[reds];
        long long split = 0;
        int others = s & (s - 1);
        for (int t = others; t; t = (t - 1) & others) split += joined[s ^ t] * closed[t] % P;
        joined[s] = (closed[s] - split % P + P) % P;
        total = (total + joined[s] * fact[m - reds]) % P;
    }
    cout << total << "\n";
}
