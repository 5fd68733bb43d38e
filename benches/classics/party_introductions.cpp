#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    int all = (1 << n) - 1;
    vector<int> friends(n);
    bool complete = true;
    for (int i = 0; i < n; i++) {
        string s;
        cin >> s;
        friends[i] = 1 << i;
        for (int j = 0; j < n; j++)
            if (s[j] == '1') friends[i] |= 1 << j;
        complete &= friends[i] == all;
    }
    if (complete) {
        cout << "0\n";
        return 0;
    }
    const uint8_t INF = 100;
    vector<uint8_t> steps(all + 1, INF);
    for (int f : friends) steps[f] = 1;
    for (int s = 1; s < all; s++) {
        if (steps[s] == INF) continue;
        uint8_t d = steps[s] + 1;
        for (int t = s; t; t &= t - 1) {
            int to = s | friends[__builtin_ctz(t)];
            if (d < steps[to]) steps[to] = d;
        }
    }
    cout << (int)steps[all] << "\n";
}
