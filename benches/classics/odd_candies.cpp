#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    vector<int> len(n);
    for (int &x : len) scanf("%d", &x);
    int all = (1 << k) - 1;
    vector<int> cur(1 << k, -1), next(1 << k);
    cur[0] = 0;
    for (int i = 0; i < n; i++) {
        int reach = 0;
        for (int j = 0; j < k && j <= i; j++)
            if (len[i - j] > j) reach |= 1 << j;
        fill(next.begin(), next.end(), -1);
        for (int s = 0; s <= all; s++) {
            if (cur[s] < 0) continue;
            for (int c = 0; c < 2; c++) {
                int t = (s << 1 | c) & all;
                next[t] = max(next[t], cur[s] + __builtin_parity(t & reach));
            }
        }
        cur.swap(next);
    }
    printf("%d\n", *max_element(cur.begin(), cur.end()));
}
