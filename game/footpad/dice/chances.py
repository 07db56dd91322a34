"""The ways that one roll, check or series can go, counted in whole numbers."""

from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Generic, NamedTuple, TypeVar

from footpad.dice.counting import Allowance, TooMuchCounting, digits, product_steps, repeat
from footpad.dice.dice import Goal, Series, Verdict
from footpad.dice.expression import Expression, as_expression
from footpad.errors import FootpadError

T = TypeVar("T")

# Multiplications, which bounds the counting for one series of plain dice to some seconds.
_COUNTING = 100_000_000
# In the ways that a series can go. Python prints no number of over 4,300.
_DIGITS = 3_000


class Ways(NamedTuple, Generic[T]):
    """Each possible value with its number of ways, out of `total`."""

    values: tuple[tuple[T, int], ...]
    total: int


def _ways(counts: dict[T, int]) -> Ways[T]:
    return Ways(tuple([pair for pair in counts.items() if pair[1]]), sum(counts.values()))


@lru_cache(maxsize=256)
def roll_ways(dice: Expression | str, bonus: int, minimum: int | None, edge: int) -> Ways[int]:
    """The totals of a roll. `edge` is 1 for the higher of two, and -1 for the lower."""
    counts: dict[int, int] = {}
    worse = 0
    for rolled, ways in as_expression(dice).distribution()[:: edge or 1]:
        total = rolled + bonus if minimum is None else max(rolled + bonus, minimum)
        counts[total] = counts.get(total, 0) + ((worse + ways) ** 2 - worse**2 if edge else ways)
        worse += ways
    return _ways(counts)


@lru_cache(maxsize=4096)
def check_ways(dice: Expression | str, bonus: int, goal: Goal, edge: int) -> Ways[Verdict]:
    """The verdicts of a check."""
    totals, fewer = _running_ways(dice, edge)
    least, most = totals[0], totals[-1]
    # The verdict can change only beside the two extreme rolls and the one that equals the target.
    level = bisect_left(totals, goal.target - bonus, hi=len(totals) - 1)
    cuts = sorted({0, 1, level, level + 1, len(totals) - 1, len(totals)})
    counts: dict[Verdict, int] = {}
    for start, end in pairwise(cuts):
        verdict = goal.verdict(totals[start], bonus, least, most)
        counts[verdict] = counts.get(verdict, 0) + fewer[end] - fewer[start]
    return _ways(counts)


@lru_cache(maxsize=256)
def _running_ways(dice: Expression | str, edge: int) -> tuple[list[int], list[int]]:
    """The possible totals in order, and the ways to roll less than each. One more entry has all the ways."""
    distribution = as_expression(dice).distribution()
    fewer = [0, *accumulate([ways for _, ways in distribution])]
    if edge:
        whole = fewer[-1]
        fewer = [ways**2 if edge > 0 else whole**2 - (whole - ways) ** 2 for ways in fewer]
    return [total for total, _ in distribution], fewer


@lru_cache(maxsize=4096)
def series_ways(dice: Expression | str, total: int, rounds: int, minimum: int | None) -> Ways[Series]:
    """Whether the rolls reach the total. As its example, yes has the highest rolls and no the lowest."""
    if total <= 0 or rounds <= 0:
        return Ways(((Series(total <= 0, ()), 1),), 1)
    one = roll_ways(dice, 0, minimum, 0)
    least, most = one.values[0][0], one.values[-1][0]
    reached = Series(True, (most,) * min(rounds, -(-total // max(most, 1))))
    missed = Series(False, (least,) * rounds)
    if most * rounds < total or least * rounds >= total:
        return Ways(((missed if most * rounds < total else reached, 1),), 1)
    if digits(one.total**rounds) > _DIGITS:
        raise _too_many(dice, rounds)
    try:
        if least >= 0:
            # The running total never falls, so it falls short throughout if it does at the end.
            totals, fewer = _running_sums(as_expression(dice), rounds, minimum)
            misses = fewer[bisect_left(totals, total)]
        else:
            misses = _always_short(as_expression(dice), one, total, rounds)
    except TooMuchCounting:
        raise _too_many(dice, rounds) from None
    return _ways({missed: misses, reached: one.total**rounds - misses})


@lru_cache(maxsize=32)
def _running_sums(dice: Expression, rounds: int, minimum: int | None) -> tuple[list[int], list[int]]:
    """As `_running_ways`, for the sum of several rolls. One table serves every total that is asked about."""
    one = roll_ways(dice, 0, minimum, 0)
    allowance = Allowance()
    if not dice.styles:
        pooled = Expression(dice.dice * rounds, dice.constant * rounds)
        if (minimum is None or minimum <= dice.least) and pooled.countable:
            return _running_ways(pooled, 0)
        if (len(one.values) * rounds) ** 2 <= _COUNTING // 2:
            allowance = Allowance(_COUNTING)
    sums = repeat(dict(one.values), rounds, allowance)
    totals = sorted(sums)
    return totals, [0, *accumulate([sums[total] for total in totals])]


def _always_short(dice: Expression, one: Ways[int], total: int, rounds: int) -> int:
    """The ways that the running total stays under `total`, where a roll may take it down as well as up."""
    if not dice.styles and (len(one.values) * rounds) ** 2 * len(one.values) > _COUNTING:
        raise TooMuchCounting
    short, allowance = {0: 1}, Allowance()
    for done in range(rounds):
        if dice.styles:  # Gaps between the totals make the number of sums hard to foresee.
            allowance.spend(2 * product_steps(len(short) * len(one.values), one.total**done, one.total))
        sums: dict[int, int] = {}
        for so_far, ways in short.items():
            for rolled, more in one.values:
                if so_far + rolled >= total:
                    break
                sums[so_far + rolled] = sums.get(so_far + rolled, 0) + ways * more
        short = sums
    return sum(short.values())


def _too_many(dice: Expression | str, rounds: int) -> FootpadError:
    lasting = f" over {rounds} rounds" if rounds > 1 else ""
    return FootpadError(f"{dice}{lasting} has too many totals for exact odds. Use fewer dice.")
