#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// Row by row in base 3: a digit says how many more rows of its column are taken.
int n, m, p3[15], digit[15];
bool wide[15], tall[15];
vector<int> cur, nxt;

void go(int c, int s, int chips) {
    if (c == m) {
        nxt[s] = max(nxt[s], chips);
        return;
    }
    if (digit[c]) return go(c + 1, s + (digit[c] - 1) * p3[c], chips);
    go(c + 1, s, chips);
    if (tall[c] && !digit[c + 1]) go(c + 2, s + 8 * p3[c], chips + 1);
    if (wide[c] && !digit[c + 1] && !digit[c + 2]) go(c + 3, s + 13 * p3[c], chips + 1);
}

int main() {
    cin >> n >> m;
    vector<string> g(n);
    for (auto& row : g) cin >> row;
    p3[0] = 1;
    for (int i = 1; i <= m; i++) p3[i] = 3 * p3[i - 1];
    auto fits = [&](int r, int c, int h, int w) {
        if (r + h > n || c + w > m) return false;
        for (int i = r; i < r + h; i++)
            for (int j = c; j < c + w; j++)
                if (g[i][j] != '.') return false;
        return true;
    };
    cur.assign(p3[m], -1);
    cur[0] = 0;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) wide[c] = fits(r, c, 2, 3), tall[c] = fits(r, c, 3, 2);
        nxt.assign(p3[m], -1);
        for (int s = 0; s < p3[m]; s++) {
            if (cur[s] < 0) continue;
            for (int c = 0, t = s; c < m; c++, t /= 3) digit[c] = t % 3;
            go(0, 0, cur[s]);
        }
        swap(cur, nxt);
    }
    cout << cur[0] << "\n";
}
