#include <bits/stdc++.h>
using namespace std;
const int P = 1000000007;
int main() {
    int n, m, k;
    cin >> n >> m >> k;
    vector<string> g(n);
    for (auto &row : g) cin >> row;
    // Three bits per column: how many of its coming cells are covered.
    unordered_map<long long, int> cur{{0, 1}}, nxt;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int largest = 0;
            for (int side = 1; side <= k && r + side <= n && c + side <= m; side++) {
                bool ok = true;
                for (int i = 0; i < side; i++)
                    for (int j = 0; j < side; j++) ok &= g[r + i][c + j] == '.';
                if (ok) largest = side;
            }
            nxt.clear();
            auto add = [&](long long s, int ways) {
                int &x = nxt[s];
                x = (x + ways) % P;
            };
            for (auto [s, ways] : cur) {
                if (s >> 3 * c & 7) add(s - (1LL << 3 * c), ways);
                else if (g[r][c] == '#') add(s, ways);
                else {
                    long long ones = 0;
                    for (int side = 1; side <= largest && !(s >> 3 * (c + side - 1) & 7); side++) {
                        ones |= 1LL << 3 * (c + side - 1);
                        add(s + ones * side - (1LL << 3 * c), ways);
                    }
                }
            }
            swap(cur, nxt);
        }
    cout << cur[0] << "\n";
}
