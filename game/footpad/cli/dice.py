"""`footpad dice`: the exact distribution of some dice."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, count, groupby
from math import gcd, isqrt
from typing import Annotated

from typer import Argument, secho, style

from footpad.cli.columns import print_columns
from footpad.cli.common import JsonOption, print_json
from footpad.dice.counting import digits
from footpad.dice.expression import parse
from footpad.errors import FootpadError, unknown
from footpad.text import fixed_percent

CONTEXT_SETTINGS = {"ignore_unknown_options": True}
"""So that `-1d4+5` is dice, and not a flag."""

_BAR = 36
_MOST_ROWS = 40
_LONGEST_FRACTION = 15
_TAIL = 2_000  # A long chart gathers each end that has less than one chance in so many.
_MOST_JSON_DIGITS = 10_000_000

Distribution = Sequence[tuple[int, int]]


def command(
    words: Annotated[
        list[str],
        Argument(metavar="EXPRESSION", help='Dice, such as 2d6+3, 4d6kh3 or "6d10>=8". Quote < > ! * ( ).'),
    ],
    as_json: JsonOption = False,
) -> None:
    """Show the exact chance of each total of some dice."""
    if flag := next((word for word in words if re.match("--[a-zA-Z]", word)), None):
        raise FootpadError(unknown("option", flag, ["--json", "--help"]))
    dice = parse(" ".join(words))
    distribution = dice.distribution()
    whole = sum(ways for _, ways in distribution)
    mean = Fraction(sum(total * ways for total, ways in distribution), whole)
    if as_json:
        if 2 * len(distribution) * digits(whole) > _MOST_JSON_DIGITS:
            raise FootpadError(
                f"these fractions are past the limit of {_MOST_JSON_DIGITS:,} digits in all. "
                "Use fewer or smaller dice, or leave out --json for the chart."
            )
        chances = {str(total): str(Fraction(ways, whole)) for total, ways in distribution}
        ends = {"least": dice.least, "most": dice.most}
        print_json({"dice": str(dice), "mean": str(mean), **ends, "distribution": chances})
        return
    variance = Fraction(sum(total**2 * ways for total, ways in distribution), whole) - mean**2
    spread = isqrt(int(variance * 10**12)) / 10**6
    secho(str(dice), bold=True)
    secho(f"mean {float(mean):.2f}, standard deviation {spread:.2f}, from {dice.least} to {dice.most}\n")
    _print_chart(_bands(distribution, whole), whole)


def _bands(distribution: Distribution, whole: int) -> list[Distribution]:
    """The totals for each row: one each if they fit, and otherwise even bands between two thin tails."""
    if len(distribution) <= _MOST_ROWS:
        return [[entry] for entry in distribution]
    running = list(accumulate(ways for _, ways in distribution))
    start, end = bisect_right(running, whole // _TAIL), bisect_left(running, whole - whole // _TAIL) + 1
    first, last, width = distribution[start][0], distribution[end - 1][0], 1
    if end - start > _MOST_ROWS:
        # Bands that are not a multiple of the step between totals would hold uneven numbers of them.
        step = gcd(*[total - first for total, _ in distribution[start:end]])
        widths = (step * round_number * 10**power for power in count() for round_number in (1, 2, 5))
        width = next(each for each in widths if last // each - first // each < _MOST_ROWS)
    rows = groupby(
        distribution, lambda entry: min(max(entry[0] // width, first // width - 1), last // width + 1)
    )
    return [list(band) for _, band in rows]


def _print_chart(bands: list[Distribution], whole: int) -> None:
    sums = [sum(ways for _, ways in band) for band in bands]
    rows, left = [["total", "chance", "at least", "exactly"]], whole
    for band, ways in zip(bands, sums, strict=True):
        name = f"{band[0][0]} to {band[-1][0]}" if len(band) > 1 else str(band[0][0])
        chance = Fraction(ways, whole)
        rows.append([name, fixed_percent(chance), fixed_percent(Fraction(left, whole)), str(chance)])
        left -= ways
    if any(len(row[-1]) > _LONGEST_FRACTION for row in rows):
        rows = [row[:-1] for row in rows]
    bars = ["", *("█" * round(Fraction(_BAR * ways, max(sums))) for ways in sums)]
    print_columns(rows, [bar and style(bar, fg="cyan") for bar in bars])
