#include <bits/stdc++.h>
using namespace std;
using u64 = unsigned long long;

int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<array<int, 3>>> adj(n);
    for (int e = 0; e < m; e++) {
        int a, b, len;
        cin >> a >> b >> len;
        adj[a].push_back({b, e, len});
        adj[b].push_back({a, e, len});
    }
    u64 laid = 0;
    for (int e = 0; e < m; e++) {
        char c;
        cin >> c;
        laid |= (u64)(c == '1') << e;
    }
    vector<u64> cur{laid << 8};
    unordered_set<u64> seen{cur[0]};
    for (int dist = 0; !cur.empty(); dist++) {
        vector<u64> nxt;
        auto push = [&](u64 planks, int held, int at) {
            u64 t = planks << 8 | held << 6 | at;
            if (seen.insert(t).second) nxt.push_back(t);
        };
        for (u64 s : cur) {
            u64 planks = s >> 8;
            int held = s >> 6 & 3, at = s & 63;
            if (at == n - 1) {
                cout << dist << "\n";
                return 0;
            }
            for (auto [to, e, len] : adj[at]) {
                if (planks >> e & 1) {
                    push(planks, held, to);
                    if (!held) push(planks ^ 1ULL << e, len, at);
                } else if (held == len) {
                    push(planks | 1ULL << e, 0, at);
                }
            }
        }
        swap(cur, nxt);
    }
    cout << "-1\n";
}
