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
    const int MOD = 1000000007;
    int h, w;
    cin >> h >> w;
    vector<int> gas(h);
    for (auto &x : gas) x = readMask(w, '#');
    int size = 1 << (w + 2);
    vector<int> cur(size), nxt(size);
    cur[0] = 1;
    for (int r = 0; r <= h; r++)
        for (int c = 0; c <= w; c++) {
            fill(nxt.begin(), nxt.end(), 0);
            for (int s = 0; s < size; s++) {
                if (!cur[s]) continue;
                int around = (s & 1) + (s >> w & 1) + (s >> (w + 1) & 1);
                for (int x = 0; x < 2; x++) {
                    if (r && c && (around + x == 1) != (gas[r - 1] >> (c - 1) & 1)) continue;
                    int &t = nxt[(s << 1 | x) & (size - 1)];
                    t += cur[s];
                    if (t >= MOD) t -= MOD;
                }
            }
            swap(cur, nxt);
        }
    cout << accumulate(cur.begin(), cur.end(), 0LL) % MOD << "\n";
}
