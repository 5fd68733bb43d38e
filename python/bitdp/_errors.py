"""The command's exit statuses, as exceptions."""


class Error(Exception):
    """Its text is the command's diagnostic."""


class SpecError(Error):
    """The spec has a mistake."""


class UsageError(Error):
    """The question does not fit the spec."""


class InputError(Error, ValueError):
    """An input is missing, or does not fit its type."""


class EvaluationError(Error, ArithmeticError):
    """The spec has no value on this input."""


class OutOfMemoryError(Error, MemoryError):
    """The tables would not fit."""


class ToolchainError(Error):
    """There is no Rust compiler that can build the kernel."""


OF_STATUS: dict[int, type[Error]] = {
    1: SpecError,
    2: UsageError,
    3: InputError,
    4: EvaluationError,
    5: OutOfMemoryError,
    7: ToolchainError,
}
