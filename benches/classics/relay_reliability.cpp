#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, w, k;
    scanf("%d %d %d", &n, &w, &k);
    vector<double> fails(n);
    for (double &p : fails) scanf("%lf", &p);
    int all = (1 << w) - 1;
    vector<double> later(all + 1), now(all + 1);
    vector<int> alive;
    for (int s = 0; s <= all; s++)
        if (__builtin_popcount(s) < k) alive.push_back(s), later[s] = 1;
    for (int i = n - 1; i >= 0; i--) {
        double p = fails[i];
        for (int s : alive) now[s] = p * later[(s << 1 | 1) & all] + (1 - p) * later[s << 1 & all];
        swap(now, later);
    }
    printf("%.9f\n", later[0]);
}
