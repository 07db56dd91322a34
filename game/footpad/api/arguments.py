"""Checks what a script passes in, so that a wrong value raises `FootpadError` and names the argument."""

import json
import math
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from itertools import islice
from typing import Any, SupportsFloat, TypeVar

from footpad.errors import FootpadError

_MOST_ITEMS = 1_000_000
_LARGEST = 10**1000  # Python cannot print a number of much more than this many digits.

Each = TypeVar("Each")


def wrong(name: str, should_be: str, value: object) -> FootpadError:
    """The complaint about an argument."""
    shown = "so large a number" if isinstance(value, int) and abs(value) > _LARGEST else reprlib.repr(value)
    return FootpadError(f"{name} should be {should_be}, not {shown}.")


def whole(name: str, value: Any, least: int | None = None, most: int | None = None) -> int:
    """Anything that `int` takes without dropping a fraction, such as a numpy integer."""
    low, high = -_LARGEST if least is None else least, _LARGEST if most is None else most
    try:  # An environment calls this on every step, and `suppress` would cost more than the rest.
        found = int(value)
        if low <= found <= high and (found == value or isinstance(value, str | bytes)):
            return found
    except (TypeError, ValueError, OverflowError):
        pass
    raise wrong(name, f"a whole number{_span(least, most)}", value)


def rounded_down(name: str, value: Any) -> int:
    """As `whole`, for an argument that may well be a quotient or a time."""
    with suppress(TypeError, ValueError, OverflowError):
        value = int(value)
    return whole(name, value)


def number(name: str, value: object, least: float | None = None, most: float | None = None) -> float:
    """A real number, which is never NaN."""
    try:
        found = float(value) if isinstance(value, SupportsFloat) else math.nan
    except (TypeError, ValueError, OverflowError):
        found = math.nan
    if not (-math.inf if least is None else least) <= found <= (math.inf if most is None else most):
        raise wrong(name, f"a number{_span(least, most)}", value)
    return found


def _span(least: float | None, most: float | None) -> str:
    if least is None:
        return ""
    return f" of at least {least:,}" if most is None else f" from {least:,} to {most:,}"


def flag(name: str, value: object) -> bool:
    try:
        return bool(value)
    except (TypeError, ValueError):
        raise wrong(name, "True or False", value) from None


def given(value: object) -> bool:
    """Whether an optional argument holds anything. None, and an empty or false value, do not."""
    try:
        return bool(value)
    except (TypeError, ValueError):  # An array has no truth value.
        return True


def text(name: str, value: object, should_be: str = "a name in quotes") -> str:
    if not isinstance(value, str):
        raise wrong(name, should_be, value)
    return value


def path(name: str, value: Any, should_be: str = "a name or a path") -> str:
    """A string or a path object, as text that the file system can take."""
    with suppress(TypeError, ValueError):
        found = os.fspath(value)
        if isinstance(found, str) and b"\0" not in os.fsencode(found):
            return found
    raise wrong(name, should_be, value)


def items(name: str, value: object, should_be: str, most: int = _MOST_ITEMS) -> list[Any]:
    """The items of a list, or of anything else that can be looped over, bar text."""
    try:
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            looping = iter(value)
        else:
            raise wrong(name, should_be, value)
    except TypeError:  # An array of no dimensions claims to be iterable.
        raise wrong(name, should_be, value) from None
    found = list(islice(looping, most + 1))
    if len(found) > most:
        raise FootpadError(f"{name}: past the limit of {most:,} values.")
    return found


def pair(name: str, value: object, read: Callable[[str, Any], Each]) -> tuple[Each, Each] | None:
    """Two numbers, across and down, or else None."""
    if value is None:
        return None
    should_be = "two numbers, across and down"
    both = items(name, value, should_be)
    if len(both) != 2:
        raise wrong(name, should_be, value)
    return read(name, both[0]), read(name, both[1])


def entries(name: str, value: Any, example: str) -> dict[str, Any]:
    """A dict whose keys are text, or anything else with `items()`, such as a row of a data frame."""
    if not given(value):
        return {}
    if isinstance(value, type) or not hasattr(value, "items"):
        raise wrong(name, f"a dict, such as {example}", value)
    return {text(f"each key of {name}", key, "text"): each for key, each in value.items()}


def typed(name: str, value: object) -> str:
    """A setting's value, as it would be typed after `--set KEY=`."""
    try:
        return _as_toml(value)
    except (TypeError, ValueError, RecursionError):
        raise wrong(name, "a number, text, True or False, or a list or dict of those", value) from None


def _as_toml(value: Any) -> str:
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        value = value.item() if getattr(value, "size", 0) == 1 else value.tolist()
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_as_toml(str(key))} = {_as_toml(each)}' for key, each in value.items())}}}"
    if isinstance(value, list | tuple | Set):
        parts = [_as_toml(each) for each in value]
        return f"[{', '.join(sorted(parts) if isinstance(value, Set) else parts)}]"
    return json.dumps(value, ensure_ascii=False, default=str)
