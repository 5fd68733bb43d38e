#include <bits/stdc++.h>
using namespace std;
using u64 = unsigned long long;
using Matrix = vector<vector<unsigned>>;
const u64 P = 65521;

Matrix multiply(const Matrix &a, const Matrix &b) {
    int m = b.size();
    Matrix c(a.size(), vector<unsigned>(m));
    for (size_t i = 0; i < a.size(); i++) {
        vector<u64> row(m);
        for (int t = 0; t < m; t++) {
            u64 x = a[i][t];
            if (x)
                for (int j = 0; j < m; j++) row[j] += x * b[t][j];
        }
        for (int j = 0; j < m; j++) c[i][j] = row[j] % P;
    }
    return c;
}

int main() {
    int k;
    long long n;
    cin >> k >> n;
    // A state labels each of the last (up to) k vertices, newest first, with the newest one in its tree.
    vector<vector<int>> states{{0}};
    map<vector<int>, int> id{{{0}, 0}};
    vector<pair<int, int>> moves;
    for (size_t s = 0; s < states.size(); s++) {
        vector<int> part = states[s];
        int size = part.size();
        for (int links = 0; links < 1 << size; links++) {
            int joined = 0;
            for (int i = 0; i < size; i++)
                if (links >> i & 1) joined |= 1 << part[i];
            if (__builtin_popcount(joined) != __builtin_popcount(links)) continue;
            if (size == k && part[k - 1] == k - 1 && !(links >> (k - 1))) continue;
            vector<int> next{0};
            for (int i = 0; i < min(size, k - 1); i++) next.push_back(joined >> part[i] & 1 ? 0 : part[i] + 1);
            auto [it, fresh] = id.emplace(next, states.size());
            if (fresh) states.push_back(next);
            moves.push_back({s, it->second});
        }
    }
    int m = states.size();
    Matrix step(m, vector<unsigned>(m)), ways(1, vector<unsigned>(m));
    for (auto [from, to] : moves) step[from][to]++;
    ways[0][0] = 1;
    for (long long e = n - 1; e; e >>= 1) {
        if (e & 1) ways = multiply(ways, step);
        if (e > 1) step = multiply(step, step);
    }
    cout << ways[0][id[vector<int>(min<long long>(n, k))]] << "\n";
}
