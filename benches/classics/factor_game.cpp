#include <algorithm>
#include <climits>
#include <cstdio>
#include <unordered_map>
using namespace std;

using Mask = unsigned long long;
Mask divisors[60];
unordered_map<Mask, int> memo;

int lead(Mask left) {
    auto it = memo.find(left);
    if (it != memo.end()) return it->second;
    int best = INT_MIN;
    for (Mask rest = left; rest; rest &= rest - 1) {
        int i = __builtin_ctzll(rest);
        Mask lost = divisors[i] & left;
        if (!lost) continue;
        int gain = i + 1;
        for (Mask m = lost; m; m &= m - 1) gain -= __builtin_ctzll(m) + 1;
        best = max(best, gain - lead(left ^ lost ^ 1ULL << i));
    }
    return memo[left] = best == INT_MIN ? 0 : best;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            if ((i + 1) % (j + 1) == 0) divisors[i] |= 1ULL << j;
    printf("%d\n", lead((1ULL << n) - 1));
}
