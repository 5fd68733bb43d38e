#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<int> red(n), blue(n);
    int reds = 0;
    long long allRed = 0, allBlue = 0;
    for (int i = 0; i < n; i++) {
        int colour;
        cin >> colour >> red[i] >> blue[i];
        if (colour == 0) reds |= 1 << i;
        allRed += red[i];
        allBlue += blue[i];
    }
    int w = n * (n - 1) / 2 + 1;
    vector<int> dp((size_t)w << n, -1000000);
    dp[0] = 0;
    for (int s = 0; s < 1 << n; s++) {
        int a = __builtin_popcount(s & reds), b = __builtin_popcount(s & ~reds);
        for (int i = 0; i < n; i++) {
            if (s >> i & 1) continue;
            int x = min(a, red[i]), y = min(b, blue[i]);
            int *from = &dp[(size_t)s * w], *to = &dp[(size_t)(s | 1 << i) * w];
            for (int r = 0; r + x < w; r++) to[r + x] = max(to[r + x], from[r] + y);
        }
    }
    long long best = LLONG_MAX;
    for (int r = 0; r < w; r++) {
        int b = dp[(size_t)((1 << n) - 1) * w + r];
        if (b >= 0) best = min(best, max(allRed - r, allBlue - b));
    }
    cout << best + n << "\n";
}
