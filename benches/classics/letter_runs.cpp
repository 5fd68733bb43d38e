#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, k;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    vector<int> text(n);
    for (int &x : text)
        if (scanf("%d", &x) != 1) return 1;
    vector<vector<int>> after(k, vector<int>(n + 2, n + 1));
    vector<int> prefix(1 << k);
    auto fits = [&](int len) {
        for (int c = 0; c < k; c++) {
            int room = 0;
            for (int i = n - 1; i >= 0; i--) {
                room = text[i] == 0 || text[i] == c + 1 ? room + 1 : 0;
                after[c][i] = room >= len ? i + len : after[c][i + 1];
            }
        }
        for (int s = 1; s < 1 << k; s++) {
            int best = n + 1;
            for (int rest = s; rest; rest &= rest - 1) {
                int c = __builtin_ctz(rest);
                best = min(best, after[c][prefix[s ^ 1 << c]]);
            }
            prefix[s] = best;
        }
        return prefix.back() <= n;
    };
    int lo = 0, hi = n / k;
    while (lo < hi) {
        int mid = (lo + hi + 1) / 2;
        if (fits(mid)) lo = mid;
        else hi = mid - 1;
    }
    printf("%d\n", lo);
}
