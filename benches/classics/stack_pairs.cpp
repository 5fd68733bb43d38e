#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int MOD = 1000000007;

void add(int &to, int x) {
    to += x;
    if (to >= MOD) to -= MOD;
}

int main() {
    int n, d;
    scanf("%d %d", &n, &d);
    vector<int> item(n);
    for (int &x : item) scanf("%d", &x);

    // Bit j of a mask says that item i + j is gone; a partner is less than 2d places down.
    int size = 1 << (2 * d - 1);
    vector<int> cur(size, 0), next(size);
    cur[0] = 1;
    for (int i = 0; i < n; i++) {
        fill(next.begin(), next.end(), 0);
        for (int gone = 0; gone < size; gone++) {
            if (cur[gone] == 0) continue;
            if (gone & 1) {
                add(next[gone >> 1], cur[gone]);
                continue;
            }
            int seen = 0;
            for (int j = 1; i + j < n && seen < d; j++) {
                if (gone >> j & 1) continue;
                seen++;
                if (item[i + j] == item[i]) add(next[(gone | 1 << j) >> 1], cur[gone]);
            }
        }
        cur.swap(next);
    }
    printf("%d\n", cur[0]);
}
