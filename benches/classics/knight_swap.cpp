#include <bits/stdc++.h>
using namespace std;

// A position is its black squares times 32 plus its gap.
int readPosition() {
    int gap, m = 0;
    string s;
    cin >> gap >> s;
    for (int i = 0; i < (int)s.size(); i++) m |= (s[i] - '0') << i;
    return m << 5 | gap;
}

int main() {
    int h, w;
    cin >> h >> w;
    int n = h * w, start = readPosition(), goal = readPosition();
    vector<vector<int>> jumps(n);
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++)
            if (abs(a / w - b / w) * abs(a % w - b % w) == 2) jumps[a].push_back(b);
    vector<bool> seen(32ULL << n);
    vector<int> cur{start};
    seen[start] = true;
    for (int d = 0; !cur.empty(); d++) {
        vector<int> nxt;
        for (int s : cur) {
            if (s == goal) {
                cout << d << "\n";
                return 0;
            }
            int gap = s & 31, black = s >> 5;
            for (int from : jumps[gap]) {
                int t = (black >> from & 1 ? black ^ 1 << from ^ 1 << gap : black) << 5 | from;
                if (!seen[t]) seen[t] = true, nxt.push_back(t);
            }
        }
        swap(cur, nxt);
    }
    cout << -1 << "\n";
}
