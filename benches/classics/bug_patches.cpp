#include <cstdio>
#include <queue>
#include <vector>
using namespace std;
struct Patch { int time, present, absent, fixes, adds; };
int readSet() {
    char s[32];
    scanf("%s", s);
    int m = 0;
    for (int i = 0; s[i]; i++) m |= (s[i] == '1') << i;
    return m;
}
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<Patch> ps(m);
    for (auto &p : ps) {
        scanf("%d", &p.time);
        p.present = readSet(), p.absent = readSet(), p.fixes = readSet(), p.adds = readSet();
    }
    vector<int> dist(1 << n, 2000000000);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> q;
    dist.back() = 0;
    q.push({0, (1 << n) - 1});
    while (!q.empty()) {
        auto [d, s] = q.top();
        q.pop();
        if (d > dist[s]) continue;
        if (s == 0) {
            printf("%d\n", d);
            return 0;
        }
        for (auto &p : ps) {
            if ((s & p.present) != p.present || (s & p.absent)) continue;
            int t = (s & ~p.fixes) | p.adds;
            if (d + p.time < dist[t]) dist[t] = d + p.time, q.push({dist[t], t});
        }
    }
    puts("-1");
}
