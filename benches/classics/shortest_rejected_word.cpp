#include <bits/stdc++.h>
using namespace std;

int n, letters, to[10][26];

int readMask() {
    string s;
    cin >> s;
    int m = 0;
    for (int i = 0; i < n; i++)
        if (s[i] == '1') m |= 1 << i;
    return m;
}

int main() {
    cin >> n >> letters;
    int initial = readMask();
    int accepting = readMask();
    for (int c = 0; c < letters; c++)
        for (int u = 0; u < n; u++) to[c][u] = readMask();
    vector<int> dist(1 << n, -1);
    queue<int> q;
    dist[initial] = 0;
    q.push(initial);
    while (!q.empty()) {
        int s = q.front();
        q.pop();
        if (!(s & accepting)) {
            cout << dist[s] << "\n";
            return 0;
        }
        for (int c = 0; c < letters; c++) {
            int t = 0;
            for (int m = s; m; m &= m - 1) t |= to[c][__builtin_ctz(m)];
            if (dist[t] < 0) {
                dist[t] = dist[s] + 1;
                q.push(t);
            }
        }
    }
    cout << -1 << "\n";
}
