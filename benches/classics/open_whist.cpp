#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

struct Card {
    int suit, rank, points;
};

const short UNKNOWN = 30000;
int n, of_suit[2][4];
Card cards[2][13];
vector<short> memo;

// The lead in points of player p, who holds `mine` and plays first to the next trick.
int solve(int p, int mine, int theirs) {
    if (!mine) return 0;
    short &known = memo[(p << n | mine) << n | theirs];
    if (known != UNKNOWN) return known;
    int best = -UNKNOWN;
    for (int a = mine; a; a &= a - 1) {
        int i = __builtin_ctz(a), worst = UNKNOWN;
        Card led = cards[p][i];
        int follow = theirs & of_suit[!p][led.suit];
        for (int b = follow ? follow : theirs; b; b &= b - 1) {
            int j = __builtin_ctz(b);
            Card reply = cards[!p][j];
            int points = led.points + reply.points;
            int my_rest = mine ^ 1 << i, their_rest = theirs ^ 1 << j;
            if (follow && reply.rank > led.rank) worst = min(worst, -points - solve(!p, their_rest, my_rest));
            else worst = min(worst, points + solve(p, my_rest, their_rest));
        }
        best = max(best, worst);
    }
    return known = best;
}

int main() {
    scanf("%d", &n);
    for (int p = 0; p < 2; p++)
        for (int i = 0; i < n; i++) {
            Card &c = cards[p][i];
            scanf("%d %d %d", &c.suit, &c.rank, &c.points);
            of_suit[p][c.suit] |= 1 << i;
        }
    memo.assign(2 << 2 * n, UNKNOWN);
    printf("%d\n", solve(0, (1 << n) - 1, (1 << n) - 1));
}
