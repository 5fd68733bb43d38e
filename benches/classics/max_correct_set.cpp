#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, x, y;
    cin >> n >> x >> y;
    int N = 1 << max(x, y), period = x + y;
    vector<int> cur(N, -1), nxt(N);
    cur[0] = 0;
    for (int i = 0; i < period; i++) {
        int gain = n / period + (i < n % period);
        fill(nxt.begin(), nxt.end(), -1);
        for (int s = 0; s < N; s++) {
            if (cur[s] < 0) continue;
            int t = s << 1 & (N - 1);
            nxt[t] = max(nxt[t], cur[s]);
            if (!(s >> (x - 1) & 1) && !(s >> (y - 1) & 1)) nxt[t | 1] = max(nxt[t | 1], cur[s] + gain);
        }
        swap(cur, nxt);
    }
    cout << *max_element(cur.begin(), cur.end()) << "\n";
}
