"""Keeps track of the files that a command has read, so that it never writes over one of them."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from os.path import exists, isdir, isfile, realpath, samefile
from pathlib import Path

from footpad.errors import FootpadError

_inputs: ContextVar[set[Path]] = ContextVar("inputs")


@contextmanager
def tracking_inputs(known: Iterable[Path] = ()) -> Iterator[set[Path]]:
    """Gather every file that is read inside the block, on top of the `known` ones."""
    token = _inputs.set(files := set(known))
    try:
        yield files
    finally:
        _inputs.reset(token)


def note_input(path: Path) -> None:
    """Count a file as read."""
    _inputs.get(set()).add(Path(realpath(path)))


def check_outputs(*outputs: Path | None) -> None:
    """Refuse to write to an input, under any name or link, or to a place where no file can go.

    Call it once everything is loaded, and before the work starts.
    """
    earlier: list[Path] = []
    for output in filter(None, outputs):
        # These never raise, unlike Path's methods.
        if exists(output) and not isfile(output):  # noqa: PTH110, PTH113
            raise FootpadError(f"{output}: cannot be saved: this is not a file. Choose another name.")
        if not isdir(Path(realpath(output)).parent):  # noqa: PTH112
            raise FootpadError(
                f"{output}: cannot be saved: there is no folder {output.parent}. Make it first."
            )
        if any(_same(output, other) for other in (*_inputs.get(()), *_python_files())):
            raise FootpadError(f"{output}: this file is one of the inputs. Choose another name.")
        if any(realpath(output) == realpath(other) or _same(output, other) for other in earlier):
            raise FootpadError(f"{output}: two outputs would go to this file. Choose another name for one.")
        earlier.append(output)


def _python_files() -> list[str]:
    """Plug-ins, with whatever they import, are read by Python and not by us."""
    files = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    return [file for file in files if isinstance(file, str)]


def _same(one: Path, other: str | Path) -> bool:
    with suppress(OSError):
        return samefile(one, other)  # noqa: PTH121
    return False
