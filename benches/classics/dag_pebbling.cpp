#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, m, k;
    scanf("%d %d %d", &n, &m, &k);
    vector<int> needs(n);
    while (m--) {
        int from, to;
        scanf("%d %d", &from, &to);
        needs[to] |= 1 << from;
    }
    vector<bool> seen(1 << n);
    vector<int> layer = {0}, next;
    seen[0] = true;
    for (int moves = 0; !layer.empty(); moves++) {
        for (int s : layer) {
            if (s >> (n - 1) & 1) {
                printf("%d\n", moves);
                return 0;
            }
            bool spare = __builtin_popcount(s) < k;
            for (int v = 0; v < n; v++) {
                if (!(s >> v & 1) && (!spare || needs[v] & ~s)) continue;
                int t = s ^ 1 << v;
                if (!seen[t]) seen[t] = true, next.push_back(t);
            }
        }
        swap(layer, next);
        next.clear();
    }
    puts("-1");
}
