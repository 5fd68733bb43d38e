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

int main() {
    int n, w;
    cin >> n >> w;
    int holes = readMask(w), size = 1 << (w - 1);
    vector<int> wanted(n), cost(n);
    for (auto &x : wanted) cin >> x;
    for (auto &x : cost) cin >> x;
    const int INF = 1e9;
    vector<int> cur(size, INF), nxt(size);
    cur[0] = 0;
    for (int i = 0; i < n; i++) {
        fill(nxt.begin(), nxt.end(), INF);
        for (int s = 0; s < size; s++) {
            if (cur[s] == INF) continue;
            if ((s & 1) || !wanted[i]) nxt[s >> 1] = min(nxt[s >> 1], cur[s]);
            int t = (s | holes) >> 1;
            nxt[t] = min(nxt[t], cur[s] + cost[i]);
        }
        swap(cur, nxt);
    }
    cout << *min_element(cur.begin(), cur.end()) << "\n";
}
