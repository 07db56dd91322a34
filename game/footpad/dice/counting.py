"""Adds up independent rolls exactly, within a limit on the work."""

from collections import Counter
from collections.abc import Iterable
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from itertools import accumulate
from math import gcd

Counts = dict[int, int]
"""Each total with its number of ways, which is never 0."""

MOST_STEPS = 5_000_000
"""A step is about one product of small numbers, added into a table. So many take about a second."""
MOST_TOTALS = 100_000
_FEW = 4  # Up to so many like dice are quicker to add one at a time.


class TooMuchCounting(Exception):
    """The work is past a limit. Whoever asked for it words the complaint."""


class Allowance:
    """The steps that are left. Work is paid for before it starts, and costs the same on every machine."""

    def __init__(self, steps: int = MOST_STEPS) -> None:
        self._steps, self.spent = steps, 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self._steps:
            raise TooMuchCounting


def digits(number: int) -> int:
    """The length of a number, or one more."""
    return number.bit_length() * 30103 // 100000 + 1


def product_steps(products: int, a: int, b: int) -> int:
    """The cost of multiplying numbers as long as `a` and `b`, so many times."""
    return products * (8000 + digits(a) * digits(b) + 30 * (digits(a) + digits(b))) // 8000


def add(a: Counts, b: Counts, allowance: Allowance) -> Counts:
    """The sum of two rolls, by whichever method is cheaper."""
    (low_a, ways_a), (low_b, ways_b) = ((min(each), sum(each.values())) for each in (a, b))
    stride = gcd(*[total - low_a for total in a], *[total - low_b for total in b]) or 1
    slots, width = (max(a) - low_a + max(b) - low_b) // stride + 1, digits(ways_a * ways_b)
    if min(slots, len(a) * len(b)) > MOST_TOTALS:
        raise TooMuchCounting
    by_pairs, by_packing = product_steps(len(a) * len(b), ways_a, ways_b), slots * (width * 2 // 3 + 8)
    allowance.spend(min(by_pairs, by_packing) + 3 * (len(a) + len(b)) + 40)
    if by_pairs <= by_packing:
        sums: Counts = {}
        for first, ways in a.items():
            for second, more in b.items():
                sums[first + second] = sums.get(first + second, 0) + ways * more
        return sums
    # With the counts side by side in one long number, a single product adds every pair. Decimals multiply
    # in nearly linear time, which Python's integers do not.
    packed = _packed(a, stride, width)
    product = Context(MAX_PREC, Emax=MAX_EMAX).multiply(
        packed, packed if a is b else _packed(b, stride, width)
    )
    text = str(product).zfill(slots * width)
    return {
        low_a + low_b + slot * stride: ways
        for slot in range(slots)
        if (ways := int(text[slot * width : (slot + 1) * width]))
    }


def _packed(counts: Counts, stride: int, width: int) -> Decimal:
    totals = range(min(counts), max(counts) + 1, stride)
    return Decimal("".join([str(counts.get(total, 0)).zfill(width) for total in totals]))


def repeat(counts: Counts, times: int, allowance: Allowance) -> Counts:
    """The sum of several such rolls."""
    if times <= 1:
        return counts if times else {0: 1}
    half = repeat(counts, times // 2, allowance)
    whole = add(half, half, allowance)
    return add(whole, counts, allowance) if times % 2 else whole


def plain_ways(dice: Iterable[tuple[int, int]]) -> list[int]:
    """The ways to roll each total of plain dice, lowest first. A die is symmetric, so signs are ignored."""
    numbers: Counter[int] = Counter()
    for number, sides in dice:
        numbers[sides] += abs(number)
    many = Counter({sides: number for sides, number in numbers.items() if number > _FEW})
    ways = _many_dice(many)
    for sides in sorted((numbers - many).elements()):
        # One more die sums a window of `sides` neighbours. The upper half mirrors the lower.
        length = len(ways) + sides - 1
        running = [0] * sides + list(accumulate((ways + [0] * sides)[: (length + 1) // 2]))
        ways = _mirrored([high - low for low, high in zip(running, running[sides:], strict=False)], length)
    return ways


def _many_dice(numbers: Counter[int]) -> list[int]:
    """Each count follows from sums of earlier ones, at a cost that grows only with the kinds of dice.

    The rule comes from differentiating the product of ((1 − x^sides) / (1 − x))^number.
    """
    span, dice = sum(number * (sides - 1) for sides, number in numbers.items()), numbers.total()
    # For each kind, the counts so far are summed by their remainder over its sides.
    kinds = [(sides, number * sides, [0] * sides) for sides, number in numbers.items()]
    ways, so_far = [1], 0
    for place in range(1, span // 2 + 1):
        so_far += ways[-1]
        scaled = dice * so_far
        for sides, weight, sums in kinds:
            sums[(place - 1) % sides] += ways[-1]
            scaled -= weight * sums[place % sides]
        ways.append(scaled // place)
    return _mirrored(ways, span + 1)


def _mirrored(half: list[int], length: int) -> list[int]:
    return half + half[: length // 2][::-1]
