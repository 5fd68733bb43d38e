#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<int> duration(n);
    for (int &x : duration) cin >> x;
    // hidden[s]: the harm of the faults that only tests in s show.
    vector<int> hidden(1 << n);
    while (m--) {
        int harm, tests = 0;
        string s;
        cin >> harm >> s;
        for (int i = 0; i < n; i++) tests |= (s[i] - '0') << i;
        hidden[tests] += harm;
    }
    for (int i = 0; i < n; i++)
        for (int s = 0; s < 1 << n; s++)
            if (s >> i & 1) hidden[s] += hidden[s ^ 1 << i];

    // dp[s]: the least cost still to pay when the tests in s remain.
    vector<long long> dp(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        long long best = LLONG_MAX;
        for (int rest = s; rest; rest &= rest - 1) {
            int i = __builtin_ctz(rest);
            best = min(best, dp[s ^ 1 << i] + (long long)duration[i] * hidden[s]);
        }
        dp[s] = best;
    }
    cout << dp.back() << "\n";
}
