"""A spec, and the questions that can be asked of it on some inputs."""

from __future__ import annotations

import builtins
import copy
import functools
import json
import os
import secrets
from collections import deque
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from ._command import lines
from ._solution import Solution
from ._values import Inputs

_ENDLESS = 2**63


class Spec:
    """A spec's text, which is checked at once. Call it with its inputs by name."""

    def __init__(self, text: str | bytes, name: str = "spec") -> None:
        """`name` is what diagnostics call its file."""
        self._file = Path(name).stem + ".bdp"
        self._text = text.encode() if isinstance(text, str) else text
        deque(lines(["check", "--", self._file], {self._file: self._text}), maxlen=0)

    def __call__(self, /, **inputs: Any) -> Problem:
        return Problem(self, Inputs(inputs))


def load(path: str | os.PathLike[str]) -> Spec:
    """Reads a `.bdp` file."""
    return Spec(Path(path).read_bytes(), os.fspath(path))


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


class Problem:
    """A spec with its inputs. Each question runs its kernel."""

    def __init__(self, spec: Spec, inputs: Inputs) -> None:
        self._spec, self._inputs = spec, inputs
        self._limits: builtins.list[str] = []

    def using(self, *, threads: int | None = None, memory: int | str | None = None) -> Problem:
        """The same with at most so many threads, or so much memory: bytes, or a size such as "4G"."""
        limited = copy.copy(self)
        limits = {"threads": threads, "memory": memory}
        limited._limits = [f"--{name}={value}" for name, value in limits.items() if value is not None]
        return limited

    def _ask(self, *flags: str) -> Generator[dict[str, Any], None, None]:
        arguments = ["run", "--json", *self._inputs.flags, *self._limits, *flags, "--", self._spec._file]
        with closing(lines(arguments, self._inputs.files | {self._spec._file: self._spec._text})) as printed:
            yield from map(json.loads, printed)

    def answer(self) -> Any:
        """The aggregate's value, or else the outputs'. A count is an exact `int`, and `none` is `None`."""
        [record] = self._ask()
        return self._inputs.restored(record["answer"])

    def output(self) -> str:
        """What the spec prints."""
        [record] = self._ask()
        return str(record["output"])

    def by(self, part: str) -> dict[Any, Any]:
        """The answer for each final value of a state part, or of a `let` that reads choices."""
        rows = map(self._inputs.restored, self._ask(f"--by={part}"))
        return {_hashable(row["by"][part]): row["answer"] for row in rows}

    def list(self, limit: int | None = None) -> Generator[Solution, None, None]:
        """The solutions, found as they are asked for. Under `min` and `max` the best come first."""
        return self._solutions("--list", _ENDLESS if limit is None else limit)

    def sample(self, count: int, seed: int | None = None) -> builtins.list[Solution]:
        """Independent draws, each in proportion to its weight."""
        return [*self._solutions("--sample", count, f"--seed={secrets.randbits(32) if seed is None else seed}")]

    def moves(self) -> builtins.list[dict[str, Any]]:
        """The states that the first player of a game can move to and win."""
        return [self._inputs.restored(record["path"][1]) for record in self._ask("--moves")]

    def _solutions(self, flag: str, count: int, *more: str) -> Generator[Solution, None, None]:
        def draw(number: int) -> str:
            return str(deque(self._ask(f"{flag}={number}", "--probe=pictures", *more), maxlen=1)[0]["svg"])

        with closing(self._ask(f"{flag}={count}", *more)) as records:
            for number, record in enumerate(map(self._inputs.restored, records), 1):
                edges = {name: [*map(tuple, ends)] for name, ends in record.get("ends", {}).items()}
                choices, value = record.get("choices", {}) | edges, record.get("weight", record.get("value"))
                yield Solution(record.get("path", []), choices, value, functools.partial(draw, number))
