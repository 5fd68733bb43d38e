#include <bits/stdc++.h>
using namespace std;
using u64 = unsigned long long;
const u64 P = 998244353;

int main() {
    int n, target;
    cin >> n >> target;
    int size = 1 << (target + 1);
    vector<u64> ways(size);
    ways[1] = 1;
    while (n--) {
        int faces;
        cin >> faces;
        // A set of sums only grows, so going down updates in place.
        for (int s = size - 1; s > 0; s -= 2) {
            if (!ways[s]) continue;
            u64 x = ways[s] % P;
            ways[s] = x * max(faces - target, 0);
            for (int f = 1; f <= min(faces, target); f++) ways[(s | (u64)s << f) & (size - 1)] += x;
        }
    }
    u64 answer = 0;
    for (int s = size / 2; s < size; s++) answer += ways[s] % P;
    cout << answer % P << "\n";
}
