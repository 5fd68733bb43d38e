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
    double p;
    cin >> n >> w >> p;
    int seed = readMask(w), top = 1 << (w - 1);
    vector<double> cur(1 << w), nxt(1 << w);
    for (int s = 0; s < 1 << w; s++) cur[s] = (s & seed) == seed;
    for (int i = 0; i < n; i++) {
        for (int s = 0; s < 1 << w; s++)
            nxt[s] = (s & seed) == seed ? 1.0 : p * cur[s >> 1 | top] + (1 - p) * cur[s >> 1];
        swap(cur, nxt);
    }
    printf("%.9f\n", cur[0]);
}
