#include <bitset>
#include <cstdio>
#include <unordered_set>
#include <vector>
using namespace std;

using Blocks = bitset<128>;

int main() {
    const int dr[4] = {0, 1, 0, -1}, dc[4] = {1, 0, -1, 0};
    int h, w, origin = 0, goal = 0;
    scanf("%d %d", &h, &w);
    Blocks initial;
    for (int i = 0; i < h * w; i++) {
        int cell;
        scanf("%d", &cell);
        if (cell == 1) initial.set(i);
        if (cell == 2) origin = i;
        if (cell == 3) goal = i;
    }
    // Every throw breaks one block, so a state can only repeat within its own layer.
    vector<unordered_set<Blocks>> layer(h * w);
    layer[origin].insert(initial);
    bool alive = true;
    for (int throws = 1; alive; throws++) {
        vector<unordered_set<Blocks>> next(h * w);
        alive = false;
        for (int at = 0; at < h * w; at++) {
            for (const Blocks &blocks : layer[at]) {
                for (int d = 0; d < 4; d++) {
                    int r = at / w + dr[d], c = at % w + dc[d], stop = at;
                    for (; r >= 0 && r < h && c >= 0 && c < w; r += dr[d], c += dc[d]) {
                        int here = r * w + c;
                        if (here == goal) {
                            printf("%d\n", throws);
                            return 0;
                        }
                        if (blocks[here]) {
                            if (stop != at) {
                                next[stop].insert(Blocks(blocks).reset(here));
                                alive = true;
                            }
                            break;
                        }
                        stop = here;
                    }
                }
            }
        }
        layer.swap(next);
    }
    puts("-1");
}
