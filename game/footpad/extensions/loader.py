"""Loads other people's Python. Only a flag or an installed entry point does so, never a data file."""

import sys
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from types import FrameType
from typing import ParamSpec, TypeVar

from footpad.errors import FootpadError

P = ParamSpec("P")
T = TypeVar("T")

ENTRY_POINT_GROUP = "footpad.plugins"

_loaded: list[Path] = []


class _Blamed(FootpadError):
    """It names the plug-in already, so the guards further out let it by."""


class TimedOut(BaseException):
    """Raised inside a plug-in that has not returned. Its `except Exception` does not catch this."""

    def __str__(self) -> str:
        return "one call to it lasted past the timeout. If it is slow and not stuck, raise --timeout."


def load_plugin(path: Path | str) -> None:
    """Run a Python file once. The classes in it register themselves."""
    from hashlib import sha256
    from importlib.util import module_from_spec, spec_from_file_location

    file = Path(path).resolve()
    if file in _loaded:
        return
    # The name depends only on the path, so that a worker process can unpickle the file's classes.
    name = f"footpad_plugin_{sha256(bytes(file)).hexdigest()[:12]}"
    spec = spec_from_file_location(name, file)
    if spec is None or spec.loader is None or not file.is_file():
        raise FootpadError(f"{path}: there is no such plug-in. Give the path of a .py file.")
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise blame(error, file.name, str(file)) from error
    _loaded.append(file)


def loaded_plugin_files() -> tuple[Path, ...]:
    """The files to load again in a worker process."""
    return tuple(_loaded)


@cache
def load_entry_points() -> None:
    """Import every installed plug-in. The search is slow, so wait until a name is missing or listed."""
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            entry.load()
        except (Exception, SystemExit) as error:
            raise blame(error, f"{entry.name} ({entry.value})", None) from error


def blame(error: BaseException, plugin: str, file: str | None) -> FootpadError:
    """Word a plug-in's exception with the last line that ran in its file, or else the last of all."""
    from traceback import extract_tb

    frames = extract_tb(error.__traceback__)
    frame = ([frame for frame in frames if frame.filename == file] or frames)[-1]
    place, what = f"{frame.filename}, line {frame.lineno}", f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        place, what = f"{error.filename or file}, line {error.lineno}", f"SyntaxError: {error.msg}"
    elif isinstance(error, FootpadError):
        what = str(error)
    return _Blamed(f"{place}: the plug-in {plugin} failed. {what}")


def guarded(method: Callable[P, T], plugin: str, passing: tuple[type[Exception], ...] = ()) -> Callable[P, T]:
    """Wrap a plug-in's method, so that what it raises (bar `passing`) names the plug-in, file and line."""

    unchanged: tuple[type[Exception], ...] = (_Blamed, *passing)

    @wraps(method)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(*args, **kwargs)
        except unchanged:
            raise
        except (Exception, SystemExit, TimedOut) as error:
            raise blame(error, repr(plugin), method.__code__.co_filename) from error

    return call


_GUARD = guarded(lambda: None, "").__code__


def plugin_call(frame: FrameType | None) -> FrameType | None:
    """The outermost call to a plug-in that this frame is part of."""
    found = None
    while frame:
        found, frame = frame if frame.f_code == _GUARD else found, frame.f_back
    return found
