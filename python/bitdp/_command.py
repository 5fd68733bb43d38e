"""Runs the command."""

import functools
import importlib.metadata
import re
import signal
import subprocess
import tempfile
from collections.abc import Generator, Mapping, Sequence
from pathlib import Path

from ._errors import OF_STATUS, Error

# The caller has written no file and no flag.
_PREFIX = re.compile(r"^error: (\w+\.json( line \d+)?: |--set \w+: )?", re.MULTILINE)


@functools.cache
def _executable() -> str:
    """That of this very installation, which need not be on the PATH."""
    for file in importlib.metadata.files("bitdp") or []:
        if file.name in ("bitdp", "bitdp.exe"):
            return str(file.locate())
    raise Error("the `bitdp` command is missing from this installation; install the package again")


def lines(arguments: Sequence[str], files: Mapping[str, bytes]) -> Generator[str, None, None]:
    """What the command prints, in a folder that holds these files. It is stopped when the reader is."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        for name, contents in files.items():
            Path(folder, name).write_bytes(contents)
        command = [_executable(), *arguments]
        with subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
        ) as process:
            try:
                yield from process.stdout or ()
                status = process.wait()
            finally:
                # A kernel or a build ends by itself once the command has gone.
                process.kill()
        if status in (130, -signal.SIGINT):
            raise KeyboardInterrupt
        if status != 0:
            errors.seek(0)
            message = _PREFIX.sub("", errors.read().decode(errors="replace").strip())
            raise OF_STATUS.get(status, Error)(message or f"the command ended with status {status}")
