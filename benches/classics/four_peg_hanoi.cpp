#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, from = 0, to = 0, p;
    cin >> n;
    for (int d = 0; d < n; d++) cin >> p, from |= p << 2 * d;
    for (int d = 0; d < n; d++) cin >> p, to |= p << 2 * d;
    vector<short> dist(1 << 2 * n, -1);
    queue<int> q;
    q.push(from);
    dist[from] = 0;
    while (dist[to] < 0) {
        int s = q.front(), top[4] = {n, n, n, n};
        q.pop();
        for (int d = n - 1; d >= 0; d--) top[s >> 2 * d & 3] = d;
        for (int a = 0; a < 4; a++)
            for (int b = 0; b < 4; b++)
                if (top[a] < top[b]) {
                    int t = s ^ (a ^ b) << 2 * top[a];
                    if (dist[t] < 0) {
                        dist[t] = dist[s] + 1;
                        q.push(t);
                    }
                }
    }
    cout << dist[to] << "\n";
}
