#include <bits/stdc++.h>
using namespace std;

const int UNKNOWN = INT_MIN;
vector<pair<int, int>> words;
vector<int> memo;

int lead(int pool) {
    if (memo[pool] != UNKNOWN) return memo[pool];
    int best = UNKNOWN;
    for (auto [tiles, score] : words)
        if ((tiles & pool) == tiles) best = max(best, score - lead(pool ^ tiles));
    return memo[pool] = best == UNKNOWN ? 0 : best;
}

int main() {
    int n, m;
    cin >> n >> m;
    while (m--) {
        string s;
        int score, tiles = 0;
        cin >> s >> score;
        for (int i = 0; i < n; i++)
            if (s[i] == '1') tiles |= 1 << i;
        if (tiles) words.push_back({tiles, score});
    }
    memo.assign(1 << n, UNKNOWN);
    cout << lead((1 << n) - 1) << "\n";
}
