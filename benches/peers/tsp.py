"""TSP with didppy: reads n and a matrix, and prints the length of the shortest round trip."""

import os
import sys

import didppy as dp


def shortest(dist: list[list[int]]) -> object:
    n = len(dist)
    model = dp.Model()
    city = model.add_object_type(number=n)
    left = model.add_set_var(object_type=city, target=list(range(1, n)))
    at = model.add_element_var(object_type=city, target=0)
    cost = model.add_int_table(dist)
    for to in range(1, n):
        model.add_transition(
            dp.Transition(
                name=f"visit {to}",
                cost=cost[at, to] + dp.IntExpr.state_cost(),
                preconditions=[left.contains(to)],
                effects=[(left, left.remove(to)), (at, to)],
            )
        )
    model.add_base_case([left.is_empty()], cost=cost[at, 0])
    # The usual bound: each city that is left, and the first, is still to be entered.
    entering = [min(dist[a][b] for a in range(n) if a != b) for b in range(n)]
    model.add_dual_bound(model.add_int_table(entering)[left] + entering[0])
    return dp.CABS(model, quiet=True, threads=os.cpu_count() or 1).search().cost


if __name__ == "__main__":
    size, *values = map(int, sys.stdin.read().split())
    print(shortest([values[row * size : (row + 1) * size] for row in range(size)]))
