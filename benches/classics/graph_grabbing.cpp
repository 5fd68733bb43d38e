#include <algorithm>
#include <climits>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, m, total = 0;
    scanf("%d %d", &n, &m);
    vector<int> gold(n), adj(n);
    for (int &g : gold) scanf("%d", &g), total += g;
    while (m--) {
        int a, b;
        scanf("%d %d", &a, &b);
        adj[a] |= 1 << b, adj[b] |= 1 << a;
    }
    // The mover's lead on each connected set of vertices, and APART on the others.
    const int APART = INT_MIN;
    vector<int> lead(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int best = APART;
        for (int rest = s; rest; rest &= rest - 1) {
            int v = __builtin_ctz(rest), t = s ^ 1 << v;
            if (lead[t] != APART && (t == 0 || adj[v] & t)) best = max(best, gold[v] - lead[t]);
        }
        lead[s] = best;
    }
    printf("%d %d\n", (total + lead.back()) / 2, (total - lead.back()) / 2);
}
