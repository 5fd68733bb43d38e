#include <bits/stdc++.h>
using namespace std;
using ull = unsigned long long;
const ull P = 998244353;

int edges[18][18];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> edges[i][j];
    int size = 1 << n;
    vector<vector<unsigned>> links(n, vector<unsigned>(size));
    for (int r = 0; r < n; r++)
        for (int s = 1; s < size; s++) links[r][s] = (links[r][s & (s - 1)] + edges[r][__builtin_ctz(s)]) % P;
    vector<unsigned> trees(size, 1);
    for (int s = 1; s < size; s++) {
        int root = __builtin_ctz(s), rest = s & (s - 1);
        if (!rest) continue;
        int second = rest & -rest;
        rest ^= second;
        ull sum = 0;
        for (int u = rest;; u = (u - 1) & rest) {
            int t = u | second;
            sum += (ull)trees[t] * trees[s ^ t] % P * links[root][t] % P;
            if (!u) break;
        }
        trees[s] = sum % P;
    }
    vector<array<unsigned, 19>> forests(size);
    forests[0][0] = 1;
    for (int s = 1; s < size; s++) {
        if (s & 1 && s != size - 1) continue;  // The first tree takes vertex 0.
        int low = s & -s, rest = s ^ low;
        ull sum[19] = {};
        for (int u = rest;; u = (u - 1) & rest) {
            ull w = trees[s ^ u];
            for (int k = 0, top = __builtin_popcount(u); k <= top; k++) sum[k + 1] += w * forests[u][k] % P;
            if (!u) break;
        }
        for (int k = 1; k <= n; k++) forests[s][k] = sum[k] % P;
    }
    for (int k = 1; k <= n; k++) cout << forests[size - 1][k] << "\n";
}
