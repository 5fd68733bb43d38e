#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int readMask() {
    string cells;
    cin >> cells;
    int mask = 0;
    for (size_t i = 0; i < cells.size(); i++) mask |= (cells[i] - '0') << i;
    return mask;
}

int main() {
    const int INF = 1e9;
    int s, m, n;
    cin >> s >> m >> n;
    int bill = 0, staffOnce = 0, staffTwice = 0, all = (1 << s) - 1;
    while (m--) {
        int wage;
        cin >> wage;
        int subjects = readMask();
        bill += wage;
        staffTwice |= staffOnce & subjects;
        staffOnce |= subjects;
    }
    // A state is a number in base 3, with one digit for each subject.
    vector<int> ternary(1 << s);
    for (int x = 1; x <= all; x++) ternary[x] = 3 * ternary[x >> 1] + (x & 1);
    vector<int> dp(2 * ternary[all] + 1, INF);
    dp[ternary[staffOnce] + ternary[staffTwice]] = bill;
    while (n--) {
        int wage;
        cin >> wage;
        int subjects = readMask();
        for (int once = all; once >= 0; once--)
            for (int twice = once;; twice = (twice - 1) & once) {
                int cost = dp[ternary[once] + ternary[twice]];
                if (cost < INF) {
                    int &to = dp[ternary[once | subjects] + ternary[twice | (once & subjects)]];
                    to = min(to, cost + wage);
                }
                if (twice == 0) break;
            }
    }
    cout << (dp.back() < INF ? dp.back() : -1) << "\n";
}
