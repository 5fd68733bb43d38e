#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;

int main() {
    int n, f;
    if (scanf("%d %d", &n, &f) != 2) return 1;
    vector<int> total(1 << n);
    vector<vector<int>> moves(2 * f + 1);
    for (int s = 1; s < 1 << n; s++) {
        total[s] = total[s & (s - 1)] + __builtin_ctz(s) + 1;
        if (total[s] <= 2 * f) moves[total[s]].push_back(s);
    }
    vector<double> expected(1 << n);
    for (int s = 1; s < 1 << n; s++)
        for (int roll = 2; roll <= 2 * f; roll++) {
            double best = total[s];
            for (int t : moves[roll])
                if ((s & t) == t) best = min(best, expected[s ^ t]);
            expected[s] += (f - abs(roll - f - 1)) / (1.0 * f * f) * best;
        }
    printf("%.9f\n", expected.back());
}
