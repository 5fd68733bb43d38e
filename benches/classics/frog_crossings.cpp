#include <bits/stdc++.h>
using namespace std;

const int P = 1000000007;

void add(int &a, int b) {
    a += b;
    if (a >= P) a -= P;
}

int main() {
    int n, k, jumps = 0;
    string text;
    cin >> n >> k >> text;
    for (int i = 0; i < k; i++) jumps |= (text[i] - '0') << i;
    int all = (1 << k) - 1;
    vector<int> dp(all + 1), next(all + 1);
    dp[1] = 1;
    while (n--) {
        int place;
        cin >> place;
        fill(next.begin(), next.end(), 0);
        for (int s = 1; s <= all; s++) {
            if (!dp[s]) continue;
            int t = s << 1 & all;
            if (place != 1) add(next[t], dp[s]);
            if (place != 0) add(next[t | ((s & jumps) != 0)], dp[s]);
        }
        swap(dp, next);
    }
    int total = 0;
    for (int s = 1; s <= all; s++)
        if (s & jumps) add(total, dp[s]);
    cout << total << "\n";
}
