#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<int> value(n), adj(n);
    for (int &v : value) scanf("%d", &v);
    while (m--) {
        int a, b;
        scanf("%d %d", &a, &b);
        a--, b--;
        if (a != b) adj[a] |= 1 << b, adj[b] |= 1 << a;
    }
    auto at = [&](int s, int a, int b) { return (size_t(s) * n + a) * n + b; };
    vector<int> best(at(1 << n, 0, 0));
    vector<long long> ways(best.size());
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++)
            if (adj[a] >> b & 1) {
                size_t i = at(1 << a | 1 << b, a, b);
                best[i] = value[a] + value[b] + value[a] * value[b];
                ways[i] = 1;
            }
    for (int s = 0; s < 1 << n; s++)
        for (int a = 0; a < n; a++) {
            if (!(s >> a & 1)) continue;
            for (int b = 0; b < n; b++) {
                size_t from = at(s, a, b);
                if (!best[from]) continue;
                for (int rest = adj[b] & ~s; rest; rest &= rest - 1) {
                    int c = __builtin_ctz(rest);
                    int score = best[from] + value[c] + value[b] * value[c];
                    if (adj[a] >> c & 1) score += value[a] * value[b] * value[c];
                    size_t to = at(s | 1 << c, b, c);
                    if (score > best[to]) best[to] = score, ways[to] = 0;
                    if (score == best[to]) ways[to] += ways[from];
                }
            }
        }
    int top = 0;
    long long count = 0;
    for (size_t i = at((1 << n) - 1, 0, 0); i < best.size(); i++) {
        if (best[i] > top) top = best[i], count = 0;
        if (best[i] == top) count += ways[i];
    }
    printf("%d %lld\n", top, count / 2);
}
