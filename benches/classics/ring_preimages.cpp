#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int MOD = 1000000007;

int main() {
    int r, n;
    scanf("%d", &r);
    int size = 1 << (2 * r);
    vector<int> rule(2 * size);
    for (int &x : rule) scanf("%d", &x);
    scanf("%d", &n);
    vector<int> target(n);
    for (int &x : target) scanf("%d", &x);

    long long answer = 0;
    vector<int> cur(size), next(size);
    for (int first = 0; first < size; first++) {
        fill(cur.begin(), cur.end(), 0);
        cur[first] = 1;
        for (int i = 0; i < n; i++) {
            fill(next.begin(), next.end(), 0);
            for (int window = 0; window < size; window++) {
                if (cur[window] == 0) continue;
                for (int c = 0; c < 2; c++) {
                    int cells = 2 * window + c;
                    if (rule[cells] != target[i]) continue;
                    int &ways = next[cells & (size - 1)];
                    ways += cur[window];
                    if (ways >= MOD) ways -= MOD;
                }
            }
            cur.swap(next);
        }
        answer += cur[first];
    }
    printf("%lld\n", answer % MOD);
}
