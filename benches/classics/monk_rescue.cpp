#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct State {
    int r, c, held, killed;
};

int main() {
    int n, key_count, snake_count;
    cin >> n;
    vector<string> maze(n);
    for (string &row : maze) cin >> row;
    auto read_cell = [&] {
        int r, c;
        cin >> r >> c;
        return r * n + c;
    };
    int entrance = read_cell(), monk = read_cell();
    cin >> key_count;
    vector<int> keys(key_count + 1, -1), snake_at(n * n);
    for (int i = 0; i < key_count; i++) keys[i] = read_cell();
    cin >> snake_count;
    for (int i = 0; i < snake_count; i++) snake_at[read_cell()] |= 1 << i;

    // A step takes one or two minutes, so three buckets are enough.
    const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    vector<bool> done(size_t(n * n) * (key_count + 1) << snake_count);
    auto index = [&](State s) { return ((size_t(s.killed) * (key_count + 1) + s.held) * n + s.r) * n + s.c; };
    vector<State> bucket[3];
    bucket[0].push_back({entrance / n, entrance % n, 0, 0});
    for (int time = 0; bucket[0].size() + bucket[1].size() + bucket[2].size() > 0; time++) {
        for (State s : bucket[time % 3]) {
            if (done[index(s)]) continue;
            done[index(s)] = true;
            if (s.r * n + s.c == monk && s.held == key_count) {
                cout << time << '\n';
                return 0;
            }
            for (int d = 0; d < 4; d++) {
                int r = s.r + dr[d], c = s.c + dc[d], cell = r * n + c;
                if (r < 0 || r >= n || c < 0 || c >= n || maze[r][c] == '#') continue;
                State t = {r, c, s.held + (keys[s.held] == cell), s.killed | snake_at[cell]};
                if (!done[index(t)]) bucket[(time + 1 + (t.killed != s.killed)) % 3].push_back(t);
            }
        }
        bucket[time % 3].clear();
    }
    cout << -1 << '\n';
}
