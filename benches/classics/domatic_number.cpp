#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> adj(n);
    for (int i = 0; i < n; i++) {
        string row;
        cin >> row;
        adj[i] = 1 << i;
        for (int j = 0; j < n; j++)
            if (row[j] == '1') adj[i] |= 1 << j;
    }
    vector<char> dominates(1 << n, 1);
    for (int s = 0; s < 1 << n; s++)
        for (int v = 0; v < n; v++)
            if (!(adj[v] & s)) dominates[s] = 0;
    vector<int> most(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int best = 0;
        for (int t = s; t; t = (t - 1) & s)
            if (dominates[t]) best = max(best, 1 + most[s ^ t]);
        most[s] = best;
    }
    cout << most.back() << "\n";
}
