#include <bits/stdc++.h>
using namespace std;

int main() {
    const int INF = 1e9;
    int h, w;
    cin >> h >> w;
    vector<int> pw(w + 2, 1);
    for (int i = 1; i <= w + 1; i++) pw[i] = pw[i - 1] * 3;
    // Base 3: digit 0 is the edge to the right, digit c + 1 the edge below column c.
    int N = pw[w + 1];
    vector<int> cur(N, INF), nxt(N);
    cur[0] = 0;
    for (int i = 0; i < h; i++)
        for (int c = 0; c < w; c++) {
            int cell;
            cin >> cell;
            fill(nxt.begin(), nxt.end(), INF);
            int p = pw[c + 1];
            for (int s = 0; s < N; s++) {
                int v = cur[s];
                if (v == INF) continue;
                int l = s % 3, u = s / p % 3, base = s - l - u * p;
                auto go = [&](int d, int r) {
                    if (r && c == w - 1) return;
                    int &t = nxt[base + d * p + r];
                    t = min(t, v + (d != 0) + (r != 0));
                };
                if (cell == 1) {
                    if (!u && !l) go(0, 0);
                } else if (cell > 1) {
                    int k = cell - 1;
                    if (!u && !l) go(k, 0), go(0, k);
                    else if ((!u || !l) && u + l == k) go(0, 0);
                } else if (!u && !l) go(0, 0), go(1, 1), go(2, 2);
                else if (!u || !l) go(u + l, 0), go(0, u + l);
                else if (u == l) go(0, 0);
            }
            swap(cur, nxt);
        }
    cout << (cur[0] == INF ? 0 : cur[0]) << "\n";
}
