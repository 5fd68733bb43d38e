#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    string coins;
    cin >> n >> coins >> m;
    vector<int> lifts(m);
    for (int &k : lifts) cin >> k;
    int first = 0;
    for (int i = 0; i < n; i++)
        if (coins[i] == 'T') first |= 1 << i;
    vector<int> dist(1 << n, -1);
    queue<int> q;
    dist[first] = 0;
    q.push(first);
    while (!q.empty() && dist[0] < 0) {
        int s = q.front();
        q.pop();
        for (int k : lifts) {
            int t = s >> k << k;
            for (int i = 0; i < k; i++) t |= (~s >> i & 1) << (k - 1 - i);
            if (dist[t] < 0) {
                dist[t] = dist[s] + 1;
                q.push(t);
            }
        }
    }
    cout << dist[0] << "\n";
}
