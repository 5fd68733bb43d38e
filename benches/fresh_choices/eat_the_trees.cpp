#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
using ll = long long;

// Broken profile with one bit for each plug.
const int P = 1000000007;
int main() {
    int n, m;
    cin >> n >> m;
    vector<int> cur(2 << m), nxt(2 << m);
    cur[0] = 1;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            int free;
            cin >> free;
            int both = 3 << c;
            for (int s = 0; s < 2 << m; s++) {
                int x = s & both;
                if (!free) nxt[s] = x ? 0 : cur[s];
                else if (x == 0 || x == both) nxt[s] = cur[s ^ both];
                else nxt[s] = (cur[s] + cur[s ^ both]) % P;
            }
            swap(cur, nxt);
        }
        fill(nxt.begin(), nxt.end(), 0);
        for (int s = 0; s < 1 << m; s++) nxt[s << 1] = cur[s];
        swap(cur, nxt);
    }
    cout << cur[0] << "\n";
}
