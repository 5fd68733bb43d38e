"""King with Graphillion: reads `n m`, and prints the number of placements."""

from graphillion import setset


def placements(n: int, kings: int) -> int:
    cells = [(r, c) for r in range(n) for c in range(n)]
    setset.set_universe(cells)
    peaceful = setset({})
    for r, c in reversed(cells):
        for dr, dc in ((0, 1), (1, -1), (1, 0), (1, 1)):
            if r + dr < n and 0 <= c + dc < n:
                peaceful = peaceful.non_supersets(setset([{(r, c), (r + dr, c + dc)}]))
    return int(peaceful.set_size(kings).len())


if __name__ == "__main__":
    print(placements(*map(int, input().split())))
