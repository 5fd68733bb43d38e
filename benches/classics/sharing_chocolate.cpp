#include <bits/stdc++.h>
using namespace std;
using ll = long long;
int n, x, y;
vector<int> area;
vector<array<signed char, 101>> memo;
bool can(int s, int w) {
    if (!(s & (s - 1))) return true;
    int h = area[s] / w;
    if (w > h) swap(w, h);
    signed char &m = memo[s][w];
    if (m) return m > 0;
    for (int t = (s - 1) & s; t > (s ^ t); t = (t - 1) & s) {
        if (area[t] % w == 0 && can(t, w) && can(s ^ t, w)) return m = 1;
        if (area[t] % h == 0 && can(t, h) && can(s ^ t, h)) return m = 1;
    }
    m = -1;
    return false;
}
int main() {
    cin >> n >> x >> y;
    vector<int> a(n);
    for (int &v : a) cin >> v;
    area.resize(1 << n);
    memo.resize(1 << n);
    for (int s = 1; s < 1 << n; s++) area[s] = area[s & (s - 1)] + a[__builtin_ctz(s)];
    puts(area.back() == x * y && can((1 << n) - 1, x) ? "Yes" : "No");
}
