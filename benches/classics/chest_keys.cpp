#include <cstdio>
#include <vector>
using namespace std;

int n, types;
int held[40], lockType[25], inside[25][40];
vector<char> dead;
vector<int> order;

bool finish(int opened) {
    if (opened == (1 << n) - 1) return true;
    if (dead[opened]) return false;
    for (int i = 0; i < n; i++) {
        if ((opened >> i & 1) || held[lockType[i]] == 0 || dead[opened | 1 << i]) continue;
        held[lockType[i]]--;
        for (int t = 0; t < types; t++) held[t] += inside[i][t];
        order.push_back(i + 1);
        if (finish(opened | 1 << i)) return true;
        order.pop_back();
        for (int t = 0; t < types; t++) held[t] -= inside[i][t];
        held[lockType[i]]++;
    }
    dead[opened] = 1;
    return false;
}

int main() {
    scanf("%d %d", &n, &types);
    for (int t = 0; t < types; t++) scanf("%d", &held[t]);
    for (int i = 0; i < n; i++) {
        scanf("%d", &lockType[i]);
        for (int t = 0; t < types; t++) scanf("%d", &inside[i][t]);
    }
    dead.assign(1 << n, 0);
    if (!finish(0)) {
        puts("IMPOSSIBLE");
        return 0;
    }
    for (int i = 0; i < n; i++) printf("%d%c", order[i], i + 1 < n ? ' ' : '\n');
}
