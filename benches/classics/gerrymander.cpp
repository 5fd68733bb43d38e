#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k, lo, hi;
    cin >> n >> k >> lo >> hi;
    vector<int> ours(n), theirs(n), adj(n);
    for (int i = 0; i < n; i++) cin >> ours[i] >> theirs[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            char c;
            cin >> c;
            adj[i] |= (c == '1') << j;
        }
    int all = (1 << n) - 1;
    vector<int> voters(all + 1), lead(all + 1);
    vector<char> connected(all + 1);
    vector<signed char> score(all + 1, -1);
    for (int s = 1; s <= all; s++) {
        int v = __builtin_ctz(s), r = s & (s - 1);
        voters[s] = voters[r] + ours[v] + theirs[v];
        lead[s] = lead[r] + ours[v] - theirs[v];
        bool c = r == 0;
        for (int t = s; t && !c; t &= t - 1) {
            int u = __builtin_ctz(t);
            c = (adj[u] & s) && connected[s ^ 1 << u];
        }
        connected[s] = c;
        if (c && lo <= voters[s] && voters[s] <= hi) score[s] = lead[s] > 0;
    }
    vector<int> cur(all + 1, -1), nxt;
    cur[all] = 0;
    for (int j = 0; j < k; j++) {
        nxt.assign(all + 1, -1);
        for (int s = 1; s <= all; s++) {
            if (cur[s] < 0) continue;
            int low = s & -s, rest = s ^ low;
            for (int t = rest;; t = (t - 1) & rest) {
                if (score[t | low] >= 0) nxt[rest ^ t] = max(nxt[rest ^ t], cur[s] + score[t | low]);
                if (!t) break;
            }
        }
        swap(cur, nxt);
    }
    cout << cur[0] << "\n";
}
