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
    int n;
    cin >> n;
    int first = readMask(n, 'B'), goal = readMask(n, 'B');
    vector<bool> seen((size_t)(n + 1) << (n + 2));
    int from = n << (n + 2) | first, to = n << (n + 2) | goal;
    vector<int> cur{from}, nxt;
    seen[from] = true;
    for (int d = 0; !cur.empty(); d++) {
        if (seen[to]) {
            cout << d << "\n";
            return 0;
        }
        nxt.clear();
        for (int s : cur) {
            int gap = s >> (n + 2), black = s & ((1 << (n + 2)) - 1);
            for (int i = 0; i <= n; i++) {
                if (abs(i - gap) < 2) continue;
                int t = i << (n + 2) | (black & ~(3 << i)) | (black >> i & 3) << gap;
                if (!seen[t]) {
                    seen[t] = true;
                    nxt.push_back(t);
                }
            }
        }
        swap(cur, nxt);
    }
    cout << "-1\n";
}
