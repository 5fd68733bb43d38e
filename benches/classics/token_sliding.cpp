#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

using Mask = unsigned long long;

Mask read_mask() {
    string text;
    cin >> text;
    Mask m = 0;
    for (size_t i = 0; i < text.size(); i++) m |= Mask(text[i] == '1') << i;
    return m;
}

int main() {
    int n;
    cin >> n;
    vector<Mask> adj(n);
    for (Mask &m : adj) m = read_mask();
    Mask from = read_mask(), goal = read_mask();
    unordered_map<Mask, int> dist{{from, 0}};
    queue<Mask> todo;
    todo.push(from);
    while (!todo.empty()) {
        Mask s = todo.front();
        todo.pop();
        int d = dist[s];
        if (s == goal) {
            cout << d << "\n";
            return 0;
        }
        for (Mask us = s; us; us &= us - 1) {
            int u = __builtin_ctzll(us);
            Mask rest = s ^ 1ULL << u;
            for (Mask vs = adj[u] & ~s; vs; vs &= vs - 1) {
                int v = __builtin_ctzll(vs);
                if (adj[v] & rest) continue;
                Mask t = rest | 1ULL << v;
                if (dist.try_emplace(t, d + 1).second) todo.push(t);
            }
        }
    }
    cout << "-1\n";
}
