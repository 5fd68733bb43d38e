#include <bits/stdc++.h>
using namespace std;
int main() {
    int units, w, n;
    cin >> units >> w >> n;
    int clash = 0;
    while (units--) {
        string row;
        cin >> row;
        for (int i = 0; i < w; i++)
            for (int j = i; j < w; j++)
                if (row[i] == 'X' && row[j] == 'X') clash |= 1 << (j - i);
    }
    // Number the reachable collision vectors and list their moves.
    vector<int> states{clash};
    unordered_map<int, int> id{{clash, 0}};
    vector<vector<pair<int, int>>> moves;
    for (size_t i = 0; i < states.size(); i++) {
        moves.emplace_back();
        for (int d = 1; d <= w; d++) {
            if (states[i] >> d & 1) continue;
            int t = states[i] >> d | clash;
            auto [it, fresh] = id.try_emplace(t, states.size());
            if (fresh) states.push_back(t);
            moves[i].push_back({it->second, d});
        }
    }
    const int INF = 1e9;
    vector<int> cur(states.size(), INF), nxt;
    cur[0] = 0;
    while (--n) {
        nxt.assign(states.size(), INF);
        for (size_t i = 0; i < states.size(); i++)
            if (cur[i] < INF)
                for (auto [j, d] : moves[i]) nxt[j] = min(nxt[j], cur[i] + d);
        swap(cur, nxt);
    }
    cout << *min_element(cur.begin(), cur.end()) + w << "\n";
}
