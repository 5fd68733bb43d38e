#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    int poses = 3 * n;
    vector<int> height(poses), longer(poses), shorter(poses);
    for (int i = 0; i < n; i++) {
        int side[3];
        scanf("%d %d %d", &side[0], &side[1], &side[2]);
        for (int up = 0; up < 3; up++) {
            height[3 * i + up] = side[up];
            longer[3 * i + up] = max(side[(up + 1) % 3], side[(up + 2) % 3]);
            shorter[3 * i + up] = min(side[(up + 1) % 3], side[(up + 2) % 3]);
        }
    }
    // dp[used][pose of the top cuboid]; 0 marks an unreachable state.
    vector<int> dp((size_t)poses << n, 0);
    for (int p = 0; p < poses; p++) dp[((size_t)poses << (p / 3)) + p] = height[p];
    int best = 0;
    for (int used = 1; used < 1 << n; used++) {
        for (int p = 0; p < poses; p++) {
            int cur = dp[(size_t)used * poses + p];
            if (cur == 0) continue;
            best = max(best, cur);
            for (int i = 0; i < n; i++) {
                if (used >> i & 1) continue;
                for (int q = 3 * i; q < 3 * i + 3; q++) {
                    if (longer[q] > longer[p] || shorter[q] > shorter[p]) continue;
                    int &next = dp[(size_t)(used | 1 << i) * poses + q];
                    next = max(next, cur + height[q]);
                }
            }
        }
    }
    printf("%d\n", best);
}
