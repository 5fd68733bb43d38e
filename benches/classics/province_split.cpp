#include <bits/stdc++.h>
using namespace std;

int readMask(int w, char one = '1') {
    int m = 0;
    for (int i = 0; i < w; i++) {
        char c;
        cin >> c;
        if (c == one) m |= 1 << i;
    }
    return m;
}

const long long MOD = 998244353;

long long power(long long a, long long e) {
    long long r = 1;
    for (; e; e >>= 1, a = a * a % MOD)
        if (e & 1) r = r * a % MOD;
    return r;
}

int main() {
    int n, p;
    cin >> n >> p;
    vector<int> adj(n), people(n), total(1 << n), g(1 << n), f(1 << n);
    for (auto &x : adj) x = readMask(n);
    for (auto &x : people) cin >> x;
    vector<char> connected(1 << n);
    f[0] = 1;
    for (int s = 1; s < 1 << n; s++) {
        total[s] = total[s & (s - 1)] + people[__builtin_ctz(s)];
        connected[s] = !(s & (s - 1));
        bool odd = false;
        for (int v = 0; v < n; v++)
            if (s >> v & 1) {
                if ((adj[v] & s) && connected[s ^ 1 << v]) connected[s] = 1;
                odd |= __builtin_parity(adj[v] & s);
            }
        if (odd || !connected[s]) g[s] = power(total[s], p);
        unsigned __int128 sum = 0;
        for (int t = s; t; t = (t - 1) & s) sum += 1ULL * g[t] * f[s ^ t];
        f[s] = (long long)(sum % MOD) * power(power(total[s], p), MOD - 2) % MOD;
    }
    cout << f.back() << "\n";
}
