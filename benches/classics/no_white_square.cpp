#include <bits/stdc++.h>
using namespace std;
const unsigned P = 1000000007;

void add(unsigned &a, unsigned b) {
    a += b;
    if (a >= P) a -= P;
}

int main() {
    int h, w, k;
    cin >> h >> w >> k;
    vector<int> power(w + 1, 1);
    for (int i = 0; i < w; i++) power[i + 1] = power[i] * k;
    int size = power[w];
    // ways[run * size + heights], with the heights as digits in base k.
    vector<unsigned> ways(k * size), next(k * size);
    ways[0] = 1;
    for (int r = 0; r < h; r++) {
        string row;
        cin >> row;
        for (int c = 0; c < w; c++) {
            fill(next.begin(), next.end(), 0);
            int unit = power[c];
            for (int run = 0; run < k; run++)
                for (int high = 0; high < size; high += unit * k)
                    for (int d = 0; d < k; d++) {
                        int from = run * size + high + d * unit;
                        for (int low = 0; low < unit; low++) add(next[high + low], ways[from + low]);
                        int longer = d < k - 1 ? 0 : c == 0 ? 1 : run + 1;
                        if (row[c] == '*' || longer == k) continue;
                        int to = longer * size + high + min(d + 1, k - 1) * unit;
                        for (int low = 0; low < unit; low++) add(next[to + low], ways[from + low]);
                    }
            swap(ways, next);
        }
    }
    unsigned answer = 0;
    for (unsigned x : ways) add(answer, x);
    cout << answer << "\n";
}
