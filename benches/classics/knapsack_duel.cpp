#include <algorithm>
#include <climits>
#include <cstdio>
#include <vector>
using namespace std;

const int UNKNOWN = INT_MIN;
int n, w[26];
vector<int> memo;

bool canMove(int packed, int who, int room) {
    for (int i = who * n; i < (who + 1) * n; i++) {
        if (!(packed >> i & 1) && w[i] <= room) return true;
    }
    return false;
}

int lead(int packed, int who, int room) {
    int &known = memo[2 * packed + who];
    if (known != UNKNOWN) return known;
    int best = UNKNOWN;
    for (int i = who * n; i < (who + 1) * n; i++) {
        if ((packed >> i & 1) || w[i] > room) continue;
        best = max(best, w[i] - lead(packed | 1 << i, 1 - who, room - w[i]));
    }
    if (best == UNKNOWN) best = canMove(packed, 1 - who, room) ? -lead(packed, 1 - who, room) : 0;
    return known = best;
}

int main() {
    int capacity;
    scanf("%d %d", &n, &capacity);
    for (int i = 0; i < 2 * n; i++) scanf("%d", &w[i]);
    memo.assign(2 << (2 * n), UNKNOWN);
    printf("%d\n", lead(0, 0, capacity));
}
