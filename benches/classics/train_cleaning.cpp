#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, q;
    cin >> n >> m >> q;
    const int NEG = -1e9;
    int N = 1 << m;
    vector<int> ok;
    for (int s = 0; s < N; s++)
        if (__builtin_popcount(s) <= q) ok.push_back(s);
    vector<int> cur(N, NEG), nxt(N, NEG);
    cur[0] = 0;
    while (n--) {
        int litter;
        cin >> litter;
        for (int s : ok) nxt[s] = max(cur[s >> 1], cur[s >> 1 | N >> 1]) + (s & 1) * litter;
        swap(cur, nxt);
    }
    cout << *max_element(cur.begin(), cur.end()) << "\n";
}
