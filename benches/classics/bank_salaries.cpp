#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<int> salary(n), note(m);
    for (auto &x : salary) cin >> x;
    for (auto &x : note) cin >> x;
    int N = 1 << m, ans = 0;
    vector<signed char> person(N, -1);
    vector<short> paid(N);
    person[0] = 0;
    for (int s = 0; s < N; s++) {
        int p = person[s];
        if (p < 0) continue;
        ans = max(ans, p);
        if (p == n) continue;
        for (int r = (N - 1) ^ s; r; r &= r - 1) {
            int i = __builtin_ctz(r), t = s | 1 << i, v = paid[s] + note[i];
            if (v < salary[p]) person[t] = p, paid[t] = v;
            else if (v == salary[p]) person[t] = p + 1, paid[t] = 0;
        }
    }
    cout << ans << "\n";
}
