#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    vector<long long> x(n), y(n);
    for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
    int N = 1 << n;
    vector<long long> width(N);
    for (int s = 1; s < N; s++) {
        int i = __builtin_ctz(s);
        width[s] = width[s & (s - 1)];
        for (int j = i + 1; j < n; j++)
            if (s >> j & 1)
                width[s] = max(width[s], (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]));
    }
    vector<long long> best = width;
    for (int g = 2; g <= k; g++)
        for (int s = N - 1; s > 0; s--) {
            // The new group holds the lowest point of s.
            int rest = s & (s - 1);
            long long b = width[s];
            for (int t = rest; t; t = (t - 1) & rest) b = min(b, max(best[t], width[s ^ t]));
            best[s] = b;
        }
    cout << best[N - 1] << "\n";
}
