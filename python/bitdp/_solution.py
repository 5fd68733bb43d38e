"""One path, or one value for each choice."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Solution:
    """A mask is the list of its positions, and a `bool` choice the list of the indices or edges at which it holds."""

    states: list[dict[str, Any]]
    """Those of a path, the start first."""
    choices: dict[str, Any]
    value: Any
    """Its weight under `count` and `sum`, and otherwise what it is worth."""
    _draw: Callable[[], str] = field(repr=False, compare=False)

    def __getitem__(self, name: str) -> Any:
        """A choice's value, or a part's in each state."""
        return [state[name] for state in self.states] if self.states else self.choices[name]

    def svg(self) -> str:
        """Its picture. The solution is found again for this."""
        return self._draw()

    def _repr_svg_(self) -> str:
        return self.svg()
