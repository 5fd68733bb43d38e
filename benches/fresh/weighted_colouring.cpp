#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> time(n), clash(n);
    for (int &t : time) cin >> t;
    for (int &row : clash) {
        for (int j = 0; j < n; j++) {
            char c;
            cin >> c;
            if (c == '1') row |= 1 << j;
        }
    }
    const int INF = 1e9;
    vector<int> cost(1 << n), best(1 << n);
    for (int s = 1; s < 1 << n; s++) {
        int first = __builtin_ctz(s), rest = s & (s - 1);
        cost[s] = (clash[first] & rest) ? INF : max(cost[rest], time[first]);
        // The batch that holds the first job leaves some subset of the others.
        int least = cost[s];
        for (int left = rest; left; left = (left - 1) & rest) least = min(least, cost[s ^ left] + best[left]);
        best[s] = least;
    }
    cout << best.back() << "\n";
}
