#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int m, t;
    scanf("%d %d", &m, &t);
    vector<vector<int>> touching(m);
    for (int i = 0; i < t; i++) {
        int a, b, c;
        scanf("%d %d %d", &a, &b, &c);
        for (int e : {a, b, c}) touching[e].push_back(1 << a | 1 << b | 1 << c);
    }
    vector<int> lead(1 << m);
    for (int s = (1 << m) - 2; s >= 0; s--) {
        int best = -1e9;
        for (int e = 0; e < m; e++) {
            if (s >> e & 1) continue;
            int next = s | 1 << e, gain = 0;
            for (int tri : touching[e]) gain += (next & tri) == tri;
            best = max(best, gain ? gain + lead[next] : -lead[next]);
        }
        lead[s] = best;
    }
    printf("%d\n", lead[0]);
}
