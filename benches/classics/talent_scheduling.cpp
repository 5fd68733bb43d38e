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
    int n, m;
    cin >> n >> m;
    vector<long long> wage(m), days(n), pay(1 << m);
    vector<int> cast(n), need(1 << n);
    for (auto &x : wage) cin >> x;
    for (int i = 0; i < n; i++) {
        cin >> days[i];
        cast[i] = readMask(m);
    }
    for (int s = 1; s < 1 << m; s++) pay[s] = pay[s & (s - 1)] + wage[__builtin_ctz(s)];
    for (int s = 1; s < 1 << n; s++) need[s] = need[s & (s - 1)] | cast[__builtin_ctz(s)];
    int all = (1 << n) - 1;
    vector<long long> dp(1 << n, LLONG_MAX);
    dp[0] = 0;
    for (int s = 0; s < all; s++) {
        int waiting = need[s] & need[all ^ s];
        for (int r = all ^ s; r; r &= r - 1) {
            int i = __builtin_ctz(r);
            dp[s | 1 << i] = min(dp[s | 1 << i], dp[s] + days[i] * pay[waiting | cast[i]]);
        }
    }
    cout << dp[all] << "\n";
}
