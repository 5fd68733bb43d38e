#include <bits/stdc++.h>
using namespace std;

int main() {
    const int P = 20110520;
    int h, w;
    cin >> h >> w;
    vector<int> pw(w + 2, 1);
    for (int i = 1; i <= w + 1; i++) pw[i] = pw[i - 1] * 3;
    // Base 3: digit 0 is the edge to the right, digit c + 1 the edge below column c.
    int N = pw[w + 1];
    vector<int> cur(N), nxt(N);
    cur[0] = 1;
    for (int i = 0; i < h; i++) {
        string row;
        cin >> row;
        for (int c = 0; c < w; c++) {
            fill(nxt.begin(), nxt.end(), 0);
            int p = pw[c + 1];
            for (int s = 0; s < N; s++) {
                int v = cur[s];
                if (!v) continue;
                int l = s % 3, u = s / p % 3, base = s - l - u * p;
                auto go = [&](int d, int r) {
                    if (r && c == w - 1) return;
                    int &t = nxt[base + d * p + r];
                    t += v;
                    if (t >= P) t -= P;
                };
                if (row[c] == '*') {
                    if (!u && !l) go(0, 0);
                } else if (!u && !l) go(1, 0), go(0, 1), go(2, 2);
                else if (u == 1 && !l) go(1, 0), go(0, 2);
                else if (!u && l == 1) go(0, 1), go(2, 0);
                else if (u == 2 && !l) go(2, 0), go(0, 0);
                else if (!u && l == 2) go(0, 2), go(0, 0);
                else if (u == 1 && l == 1) go(0, 0);
            }
            swap(cur, nxt);
        }
    }
    cout << cur[0] << "\n";
}
