#include <bits/stdc++.h>
using namespace std;
int n, cells, p3[17];
long long a[16];
vector<int> lines;
vector<char> memo;
bool wins(int mine, int theirs, int code, int turn) {
    if (memo[code]) return memo[code] == 1;
    bool lost = false, res = false;
    for (int l : lines) lost |= (theirs & l) == l;
    if (lost) res = false;
    else if ((mine | theirs) == (1 << cells) - 1) {
        long long d = 0;
        for (int i = 0; i < cells; i++) d += mine >> i & 1 ? a[i] : -a[i];
        res = d > 0;
    } else
        for (int i = 0; i < cells && !res; i++)
            if (!((mine | theirs) >> i & 1)) res = !wins(theirs, mine | 1 << i, code + p3[i] * turn, 3 - turn);
    memo[code] = res ? 1 : 2;
    return res;
}
int main() {
    cin >> n; cells = n * n; p3[0] = 1;
    for (int i = 0; i < cells; i++) { cin >> a[i]; p3[i + 1] = p3[i] * 3; }
    int d1 = 0, d2 = 0;
    for (int i = 0; i < n; i++) {
        int r = 0, c = 0;
        for (int j = 0; j < n; j++) { r |= 1 << (i * n + j); c |= 1 << (j * n + i); }
        lines.push_back(r); lines.push_back(c);
        d1 |= 1 << (i * n + i); d2 |= 1 << (i * n + n - 1 - i);
    }
    lines.push_back(d1); lines.push_back(d2);
    memo.assign(p3[cells], 0);
    puts(wins(0, 0, 0, 1) ? "First" : "Second");
}
