#include <bits/stdc++.h>
using namespace std;

int readMask() {
    string s;
    cin >> s;
    int m = 0;
    for (int i = 0; i < (int)s.size(); i++) m |= (s[i] - '0') << i;
    return m;
}

int main() {
    int k, n;
    cin >> k;
    int a = readMask(), b = readMask();
    cin >> n;
    vector<int> sent(1 << k);
    for (int r = 0; r < 1 << k; r++) sent[r] = __builtin_parity(r & a) | __builtin_parity(r & b) << 1;
    int m = 1 << (k - 1);
    vector<int> cur(m, 1e9), nxt(m);
    cur[0] = 0;
    while (n--) {
        int got = readMask();
        for (int s = 0; s < m; s++)
            nxt[s] = min(cur[s >> 1] + __builtin_popcount(sent[s] ^ got),
                         cur[(s | m) >> 1] + __builtin_popcount(sent[s | m] ^ got));
        swap(cur, nxt);
    }
    cout << *min_element(cur.begin(), cur.end()) << "\n";
}
