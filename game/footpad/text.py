"""Text as it is shown anywhere: users' own is kept inert, and chances are written one way."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

# C0 and C1 controls (bar the newline), the marks that reverse reading order, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Replace control codes, which a terminal would obey and a font cannot draw."""
    return _CONTROLS.sub("\ufffd", text.replace("\t", " "))


def fixed_percent(chance: "Fraction | float") -> str:
    """A chance to one decimal place. Only an exact 0 or 1 is written as 0.0% or 100.0%."""
    if 0 < 1000 * chance < 1:
        return "<0.1%"
    return ">99.9%" if 999 < 1000 * chance < 1000 else f"{float(chance):.1%}"


def percent(chance: "Fraction | float") -> str:
    """The same, with no decimal place for a whole number."""
    return fixed_percent(chance).replace(".0%", "%")


def whole_percent(chance: float) -> str:
    """The same, for a chance that is only roughly known."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def percent_range(low: float, high: float, joined_by: str = "–") -> str:
    """An interval in whole percents. Rounding never turns it into a certainty, such as 0–0%."""
    ends = min(low, 0.99) if low < 1 else low, max(high, 0.01) if high > 0 else high
    return f"{100 * ends[0]:.0f}{joined_by}{ends[1]:.0%}"


def spreadsheet_cell(text: str) -> str:
    """Stop a spreadsheet from reading the text as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def how_many(number: int, noun: str) -> str:
    """Such as "1 tick" or "12 ticks"."""
    return f"{number} {noun}{'s' * (number != 1)}"


def listed(phrases: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def words(name: str) -> str:
    """`silent-kill` as `silent kill`."""
    return name.replace("-", " ").replace("_", " ")
