"""Reads `--set KEY=VALUE` and `--vary KEY=VALUES`."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from footpad.errors import FootpadError, unknown

LEVEL_PREFIXES = ("attacker", "target", "weapon", "rules")
PREFIXES = (*LEVEL_PREFIXES, "situation", "choice")
MOST_SWEEP_VALUES = 1_000
# Python refuses to read a number of over 4,300 digits.
_SPAN = re.compile(r"(-?[0-9]{1,4000})\s*\.\.\s*(-?[0-9]{1,4000})(?:\s*:\s*([1-9][0-9]{0,3999}))?")

Sweep = tuple[str, list[str]]
"""A key and the values to try, as `--set` takes them."""


@dataclass(frozen=True, slots=True)
class SetValues:
    """The values under each prefix, by the rest of their key."""

    attacker: dict[str, object] = field(default_factory=dict)
    target: dict[str, object] = field(default_factory=dict)
    weapon: dict[str, object] = field(default_factory=dict)
    rules: dict[str, object] = field(default_factory=dict)
    situation: dict[str, object] = field(default_factory=dict)
    choice: dict[str, object] = field(default_factory=dict)


def parse_value(text: str) -> object:
    """Read a value as TOML, or else take it as a string."""
    try:
        table = tomllib.loads(f"value = {text}")
    except (ValueError, RecursionError):
        return text.strip()
    return table["value"] if len(table) == 1 else text.strip()


def parse_settings(texts: Iterable[str], allowed: Sequence[str] = PREFIXES) -> SetValues:
    """Split the settings by prefix. Of two with one key, the later holds."""
    settings = SetValues()
    for text in texts:
        key, equals, value = text.partition("=")
        prefix, _, rest = key.strip().lower().partition(".")
        if not equals or not rest:
            raise FootpadError(f"--set {text[:80]}: write PREFIX.KEY=VALUE, such as target.osr.hp=28.")
        if prefix not in PREFIXES:
            raise FootpadError(f"--set {key[:80]}: {unknown('prefix', prefix, allowed)}")
        if prefix not in allowed:
            raise FootpadError(f"--set {key[:80]}: {prefix}. has no meaning here. Use {', '.join(allowed)}.")
        getattr(settings, prefix)[rest] = parse_value(value)
    return settings


def parse_sweep(text: str) -> Sweep:
    """Read `KEY=5..40`, `KEY=5..40:5` or `KEY=a,b,c`."""
    key, _, values = (part.strip() for part in text.partition("="))
    if span := _SPAN.fullmatch(values):
        first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
        numbers = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
        found = [str(number) for number in numbers[: MOST_SWEEP_VALUES + 1]]
    else:
        # A comma inside a list, such as ["helmet", "elite"], does not part two values.
        found = [value.strip() for value in re.findall(r"(?:\[[^\[\]]*\]|[^,])+", values) if value.strip()]
    if not key or not found or (not span and ".." in values):
        raise FootpadError(f"--vary {text[:80]}: write KEY=5..40, KEY=5..40:5 or KEY=a,b,c.")
    if len(found) > MOST_SWEEP_VALUES:
        raise FootpadError(f"--vary {text[:80]}: past the limit of {MOST_SWEEP_VALUES:,} values.")
    return key, found
