"""Graphillion's answer to one question on a grid, whose edges it takes row by row.

Usage: graphs.py paths|cycles|trees|reliability SIDE
"""

import sys

from graphillion import GraphSet


def main() -> None:
    question, side = sys.argv[1], int(sys.argv[2])
    edges = []
    for vertex in range(1, side * side + 1):
        if vertex % side != 0:
            edges.append((vertex, vertex + 1))
        if vertex + side <= side * side:
            edges.append((vertex, vertex + side))
    GraphSet.set_universe(edges, traversal="as-is")
    vertices = list(range(1, side * side + 1))
    if question == "paths":
        print(GraphSet.paths(1, side * side).len())
    elif question == "cycles":
        print(GraphSet.cycles(is_hamilton=True).len())
    elif question == "trees":
        print(GraphSet.graphs(vertex_groups=[vertices], no_loop=True).len())
    else:
        print(f"{GraphSet.reliability(dict.fromkeys(edges, 0.9), vertices):.9f}")


if __name__ == "__main__":
    main()
