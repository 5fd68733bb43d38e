#include <cstdio>
#include <unordered_map>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    // A key holds the used numbers in its low n bits, and above them the filled places from here on.
    unordered_map<long long, long long> cur{{0, 1}};
    for (int at = 0; at < 2 * n; at++) {
        unordered_map<long long, long long> next;
        for (auto [key, ways] : cur) {
            long long used = key & ((1 << n) - 1), ahead = key >> n;
            if (ahead & 1) {
                next[ahead >> 1 << n | used] += ways;
                continue;
            }
            for (int k = 0; k < n && at + k + 2 < 2 * n; k++)
                if (!(used >> k & 1) && !(ahead >> (k + 2) & 1))
                    next[(ahead | 1 << (k + 2)) >> 1 << n | used | 1 << k] += ways;
        }
        cur.swap(next);
    }
    printf("%lld\n", cur[(1 << n) - 1]);
}
