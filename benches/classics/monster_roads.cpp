#include <climits>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct Road {
    int to, time, monsters;
};

int readMask() {
    string cells;
    cin >> cells;
    int mask = 0;
    for (size_t i = 0; i < cells.size(); i++) mask |= (cells[i] - '0') << i;
    return mask;
}

int main() {
    int n, m, p;
    cin >> n >> m >> p;
    vector<int> smith(n);
    for (int &swords : smith) swords = readMask();
    vector<vector<Road>> roads(n);
    while (m--) {
        int a, b, time;
        cin >> a >> b >> time;
        int monsters = readMask();
        roads[a].push_back({b, time, monsters});
        roads[b].push_back({a, time, monsters});
    }
    vector<int> dist(n << p, INT_MAX);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> heap;
    dist[smith[0]] = 0;
    heap.push({0, smith[0]});
    while (!heap.empty()) {
        auto [d, state] = heap.top();
        heap.pop();
        if (d > dist[state]) continue;
        int town = state >> p, swords = state & ((1 << p) - 1);
        if (town == n - 1) {
            cout << d << "\n";
            return 0;
        }
        for (auto [to, time, monsters] : roads[town]) {
            if (monsters & ~swords) continue;
            int next = to << p | swords | smith[to];
            if (d + time < dist[next]) {
                dist[next] = d + time;
                heap.push({d + time, next});
            }
        }
    }
    cout << "-1\n";
}
