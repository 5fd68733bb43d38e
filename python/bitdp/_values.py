"""Python's values as the command's JSON, and back. numpy and networkx are known by their methods alone."""

import json
import re
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from numbers import Integral
from typing import Any

from ._errors import InputError

# The command writes an integer past 2^53 as a string.
_LARGE = re.compile(r"-?[0-9]{16,}")


def _is_graph(value: object) -> bool:
    return all(hasattr(value, name) for name in ("nodes", "edges", "is_directed"))


class Inputs:
    """The files and the flags that give some inputs, and the nodes that their graphs' labels stand for."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._labels: dict[Hashable, str] = {}
        self._nodes: dict[str, Hashable] = {}
        graphs = {name: value for name, value in values.items() if _is_graph(value)}
        documents = {f"{name}=@graph{number}.json": self._graph(graphs[name]) for number, name in enumerate(graphs)}
        # The command says more of a number that is given by itself.
        numbers = {name: own for name, own in values.items() if type(own) is int and own.bit_length() < 64}
        others = values.keys() - graphs.keys() - numbers.keys()
        documents["@inputs.json"] = {name: self._plain(values[name]) for name in others}
        self.flags = [f"--set={setting}" for setting in [*documents, *(f"{name}={numbers[name]}" for name in numbers)]]
        self.files = {setting.rpartition("@")[2]: json.dumps(own).encode() for setting, own in documents.items()}

    def _label(self, node: Hashable) -> str:
        if node not in self._labels:
            is_word = isinstance(node, str) and node[:1].isalpha()
            label = " ".join((str(node) if is_word or isinstance(node, Integral) else repr(node)).split())
            while label in self._nodes:
                label += "'"
            self._labels[node], self._nodes[label] = label, node
        return self._labels[node]

    def _graph(self, graph: Any) -> dict[str, Any]:
        nodes = [{"id": self._label(node)} for node in graph.nodes]
        edges = [
            {name: self._plain(value) for name, value in values.items() if isinstance(name, str) and _is_scalar(value)}
            | {"source": self._label(source), "target": self._label(target)}
            for source, target, values in graph.edges(data=True)
        ]
        return {"directed": graph.is_directed(), "nodes": nodes, "edges": edges}

    def _plain(self, value: Any) -> Any:
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, (bool, float)):
            return value
        if isinstance(value, int):
            # Unlike `str`, this has no limit on its digits.
            return format(Decimal(value), "f")
        if _is_among(value, self._labels):
            return self._labels[value]
        if isinstance(value, str):
            return value
        if isinstance(value, Mapping):
            return {name: self._plain(item) for name, item in value.items()}
        if isinstance(value, Iterable):
            return [self._plain(item) for item in value]
        raise InputError(f"{value!r} is no number, text, list, dict, array, graph or node of one")

    def restored(self, value: Any) -> Any:
        """A value of the command's, with its integers and its nodes."""
        if isinstance(value, list):
            return [self.restored(item) for item in value]
        if isinstance(value, dict):
            return {name: self.restored(item) for name, item in value.items()}
        if isinstance(value, str):
            return int(Decimal(value)) if _LARGE.fullmatch(value) else self._nodes.get(value, value)
        return value


def _is_scalar(value: Any) -> bool:
    return isinstance(value, (int, float, str)) or getattr(value, "shape", None) == ()


def _is_among(value: Any, known: Mapping[Hashable, str]) -> bool:
    try:
        return value in known
    except TypeError:
        return False
