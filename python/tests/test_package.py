"""The installed package, as a user calls it."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import bitdp
import networkx as nx
import numpy as np
import psutil
import pytest

ROOT = Path(__file__).parents[2]
KING = bitdp.load(ROOT / "specs/king.bdp")


def shipped(name: str) -> bitdp.Spec:
    return bitdp.load(ROOT / f"specs/{name}.bdp")


def test_counts_are_exact() -> None:
    assert KING(n=14, m=40).answer() == 38808196316215335909928
    assert KING(n=4, m=16).using(threads=1, memory="1G").by("kings") == {0: 1, 1: 16, 2: 78, 3: 140, 4: 79}
    square = bitdp.Spec("problem square; input x: big; output x * x;")(x=10**5000)
    assert (square.answer(), len(square.output())) == (10**10000, 10001)


def test_arrays_give_their_sizes() -> None:
    tour = shipped("tsp")(dist=np.array([[0, 1, 9], [9, 0, 2], [3, 9, 0]]))
    assert (tour.answer(), next(tour.list())["at"]) == (6, [0, 1, 2])


@pytest.mark.parametrize("nodes", [[7, 3, 5], ["Quay", "1", "a\nb"], [(0, 0), (0, 1), 2.5], [1, "1", "'1'"]])
def test_solutions_have_the_graphs_own_nodes(nodes: list[object]) -> None:
    graph = nx.path_graph(nodes)
    sets = {frozenset(solution["taken"]) for solution in shipped("independent_sets")(links=graph).list()}
    assert sets == {frozenset(own) for own in ([], nodes[:1], nodes[1:2], nodes[2:], nodes[::2])}
    paths = [solution["used"] for solution in shipped("simple_paths")(links=graph).list()]
    assert max(paths, key=len) == list(graph.edges)


def test_a_node_may_be_an_input() -> None:
    graph = nx.grid_2d_graph(2, 3)
    nx.set_edge_attributes(graph, np.int64(2), "weight")
    [best] = shipped("steiner_network")(links=graph, terminals=[(0, 0), (0, 2)]).list(1)
    assert (best.value, best["built"]) == (4, [((0, 0), (0, 1)), ((0, 1), (0, 2))])


def test_a_seed_repeats_its_draws_and_each_draws_itself() -> None:
    draws = KING(n=6, m=5).sample(3, seed=1)
    assert draws == KING(n=6, m=5).sample(3, seed=1) != KING(n=6, m=5).sample(3, seed=2)
    pictures = [draw._repr_svg_() for draw in draws]
    assert len(set(pictures)) == 3 and all(ElementTree.fromstring(own).tag.endswith("svg") for own in pictures)


def test_winning_moves() -> None:
    assert shipped("kayles")(n=5).moves() == [{"pins": [0, 1, 3, 4]}]


def have_ended(processes: list[psutil.Process]) -> bool:
    def is_alive(process: psutil.Process) -> bool:
        try:
            return bool(process.status() != psutil.STATUS_ZOMBIE)
        except psutil.NoSuchProcess:
            return False

    for _ in range(600):
        if not any(map(is_alive, processes)):
            return True
        time.sleep(0.1)
    return False


def test_listing_is_lazy_and_stops_its_kernel() -> None:
    solutions = KING(n=10, m=10).list()
    assert next(solutions)["kings"][-1] == 10
    running = psutil.Process().children(recursive=True)
    solutions.close()
    assert len(running) == 2 and have_ended(running)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_the_kernel() -> None:
    # A shell's background job starts with the signal ignored.
    script = "import bitdp, signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    script += f"bitdp.load({str(ROOT / 'specs/king.bdp')!r})(n=26, m=100).answer()"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True) as python:
        while not any(own.name().startswith("kernel") for own in psutil.Process(python.pid).children(recursive=True)):
            assert python.poll() is None
            time.sleep(0.05)
        running = psutil.Process(python.pid).children(recursive=True)
        python.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in python.communicate()[1] and have_ended(running)


def test_mistakes_carry_their_diagnostics() -> None:
    with pytest.raises(bitdp.SpecError, match=r"spec.bdp:1:39[^$]*did you mean `size`"):
        bitdp.Spec("problem typo; input size: int; output sise;")
    with pytest.raises(bitdp.InputError, match="`n` is 99, outside 1..=40"):
        KING(n=99, m=1).answer()
    with pytest.raises(bitdp.InputError, match="`m` is missing"):
        KING(n=2).answer()
    with pytest.raises(bitdp.InputError, match="`1..3` is not an integer"):
        KING(n="1..3", m=1).answer()
    with pytest.raises(bitdp.UsageError, match="`kings`"):
        KING(n=2, m=1).by("queens")
    with pytest.raises(bitdp.OutOfMemoryError):
        KING(n=26, m=100).using(memory="1M").answer()


def test_with_no_compiler_it_says_how_to_get_one(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    monkeypatch.setenv("RUSTC", str(tmp_path / "missing"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(bitdp.ToolchainError, match="rustup.rs"):
        KING(n=2, m=1).answer()


def test_the_python_in_the_docs_runs(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    blocks = [block for page in pages for block in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)]
    assert blocks
    for block in blocks:
        subprocess.run([sys.executable, "-c", block], check=True)
