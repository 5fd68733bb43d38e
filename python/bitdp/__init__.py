"""Runs bitdp specs, through the `bitdp` command that is installed with this package."""

from ._errors import Error, EvaluationError, InputError, OutOfMemoryError, SpecError, ToolchainError, UsageError
from ._solution import Solution
from ._spec import Problem, Spec, load

__all__ = [
    "Error",
    "EvaluationError",
    "InputError",
    "OutOfMemoryError",
    "Problem",
    "Solution",
    "Spec",
    "SpecError",
    "ToolchainError",
    "UsageError",
    "load",
]
