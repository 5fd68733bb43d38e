#include <bits/stdc++.h>
using namespace std;

int main() {
    const long long P = 998244353;
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    int N = 1 << n;
    vector<long long> total(N);
    vector<int> head(N), tail(N);
    head[0] = tail[0] = 1;
    for (int s = 1; s < N; s++) {
        total[s] = total[s & (s - 1)] + a[__builtin_ctz(s)];
        long long h = 0, t = 0;
        for (int r = s; r; r &= r - 1) {
            int p = s ^ (r & -r);
            if (total[p] >= 0) h += head[p];
            t += tail[p];
        }
        head[s] = h % P;
        tail[s] = total[s] < 0 ? t % P : 0;
    }
    long long ans = 0;
    for (int s = 1; s < N; s++)
        ans = (ans + (total[s] % P + P) * head[s] % P * tail[(N - 1) ^ s]) % P;
    cout << ans << "\n";
}
