#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    vector<int> lead(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int best = INT_MIN, left = 1;
        for (int r = s; r;) {
            int i = __builtin_ctz(r);
            r &= r - 1;
            int right = r ? a[__builtin_ctz(r)] : 1;
            best = max(best, left * a[i] * right - lead[s ^ 1 << i]);
            left = a[i];
        }
        lead[s] = best;
    }
    cout << lead.back() << "\n";
}
