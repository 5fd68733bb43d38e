#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
using ll = long long;

// Row by row over the legal masks of the last two rows.
int main() {
    int n, m;
    cin >> n >> m;
    vector<int> rows;
    for (int s = 0; s < 1 << m; s++)
        if (!(s & s << 1) && !(s & s << 2)) rows.push_back(s);
    int k = rows.size();
    vector<vector<int>> cur(k, vector<int>(k, -1)), nxt = cur;
    cur[0][0] = 0;
    while (n--) {
        string land;
        cin >> land;
        int hills = 0;
        for (int c = 0; c < m; c++) hills |= (land[c] == 'H') << c;
        for (auto& v : nxt) fill(v.begin(), v.end(), -1);
        for (int a = 0; a < k; a++) {
            if (rows[a] & hills) continue;
            for (int b = 0; b < k; b++) {
                if (rows[a] & rows[b]) continue;
                int best = -1;
                for (int c = 0; c < k; c++)
                    if (!(rows[a] & rows[c])) best = max(best, cur[b][c]);
                if (best >= 0) nxt[a][b] = best + __builtin_popcount(rows[a]);
            }
        }
        swap(cur, nxt);
    }
    int best = 0;
    for (auto& v : cur) best = max(best, *max_element(v.begin(), v.end()));
    cout << best << "\n";
}
