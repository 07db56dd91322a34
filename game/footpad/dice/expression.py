"""Dice expressions such as `2d4+1d6-1` or `4d6kh3`, and their exact distributions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, repeat

from footpad.dice.counting import MOST_STEPS, Allowance, TooMuchCounting, plain_ways
from footpad.dice.notation import LONGEST_TEXT, read, too_long
from footpad.dice.pool import PLAIN, DicePool, DiceStyle, extremes
from footpad.errors import FootpadError

# Plain dice × possible totals: at most about a second of counting.
_COUNTING = 12_000_000
# Most dice are written like this, and reading them in full would take longer than counting them.
_USUAL = re.compile(r"([1-9][0-9]?)?d([1-9][0-9]{0,2})([+-][0-9]{1,4})?")


@dataclass(frozen=True, slots=True)
class Expression:
    """Some dice and a constant. Each of `dice` is (count, sides); a negative count subtracts."""

    dice: tuple[tuple[int, int], ...] = ()
    constant: int = 0
    styles: tuple[DiceStyle, ...] = field(default=(), kw_only=True)
    """What is done with each of `dice`, such as keeping the highest. It is empty if all are plain."""

    @classmethod
    def of(cls, pools: Iterable[DicePool], constant: int = 0) -> "Expression":
        """The sum of some pools and a constant."""
        listed = list(pools)
        styles = tuple([pool.style for pool in listed])
        dice = tuple([(pool.number, pool.sides) for pool in listed])
        return cls(dice, constant, styles=() if styles.count(PLAIN) == len(styles) else styles)

    def __str__(self) -> str:
        if self.styles:
            terms = [str(pool) for pool in self.pools]
        else:
            terms = [f"{count:+}d{sides}" for count, sides in self.dice]
        if self.constant or not terms:
            terms.append(f"{self.constant:+}")
        return "".join(terms).removeprefix("+")

    @property
    def pools(self) -> list[DicePool]:
        """Each of `dice` with its style."""
        styles = chain(self.styles, repeat(PLAIN))
        return [
            DicePool(count, sides, style) for (count, sides), style in zip(self.dice, styles, strict=False)
        ]

    @property
    def least(self) -> int:
        """The lowest total."""
        if self.styles:
            return self.constant + sum(extremes(pool)[0] for pool in self.pools)
        return self.constant + sum(min(count, count * sides) for count, sides in self.dice)

    @property
    def most(self) -> int:
        """The highest total."""
        if self.styles:
            return self.constant + sum(extremes(pool)[1] for pool in self.pools)
        return self.constant + sum(max(count, count * sides) for count, sides in self.dice)

    @property
    def countable(self) -> bool:
        """Whether `distribution` can count it in about a second. It refuses to otherwise."""
        if self.styles:
            return bool(_distribution(self))
        return _plain_work(self) <= _COUNTING

    def doubled(self) -> "Expression":
        """The dice rolled twice, with the constant counted once."""
        if self.styles:
            return Expression.of([each for pool in self.pools for each in pool.repeated(2)], self.constant)
        return Expression(tuple((2 * count, sides) for count, sides in self.dice), self.constant)

    def plus(self, amount: int) -> "Expression":
        """The same dice with a larger constant."""
        return Expression(self.dice, self.constant + amount, styles=self.styles)

    def distribution(self) -> tuple[tuple[int, int], ...]:
        """Each possible total, lowest first, with the number of equally likely ways to roll it."""
        if found := _distribution(self):
            return found
        shown = text if len(text := str(self)) <= 80 else f"{text[:80]}…"
        raise FootpadError(f"{shown} has too many totals for exact odds. Use fewer or smaller dice.")


@dataclass(slots=True)
class _Count:
    """What is known of an expression's totals. Finding that it is past a limit is paid for only once too."""

    distribution: tuple[tuple[int, int], ...] = ()
    steps: int = 0
    """What the counting takes; until it is done, the least that it could."""


@lru_cache(maxsize=256)
def _count_of(expression: Expression) -> _Count:
    return _Count()


def _counted(expression: Expression, most: int) -> _Count:
    count = _count_of(expression)
    if count.distribution or count.steps > most:
        return count
    if not expression.styles:
        count.steps = -(-_plain_work(expression) * MOST_STEPS // _COUNTING)
        if count.steps <= most:
            count.distribution = tuple(enumerate(plain_ways(expression.dice), expression.least))
        return count
    from footpad.dice.pool_odds import pools_counts

    try:
        counts = pools_counts(expression.pools, allowance := Allowance(most))
    except TooMuchCounting:
        count.steps = most + 1
        return count
    count.steps = allowance.spent
    count.distribution = tuple([(total + expression.constant, counts[total]) for total in sorted(counts)])
    return count


def _distribution(expression: Expression) -> tuple[tuple[int, int], ...]:
    """Empty if it is past a limit."""
    return _counted(expression, MOST_STEPS).distribution


def _plain_work(expression: Expression) -> int:
    dice = span = 0
    for count, sides in expression.dice:
        dice, span = dice + abs(count), span + abs(count) * (sides - 1)
    return dice * span


def counting_steps(expression: Expression, most: int) -> int:
    """The steps that counting its totals takes, or more than `most` if they would not do."""
    return _counted(expression, most).steps


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read `1D6 + 2`, `d%`, `3`, `4d6kh3`, `6d6!>=5`, `(1d4+1)*3` or `5 (1d6 + 2) fire`."""
    if usual := _USUAL.fullmatch(text):
        return Expression(((int(usual[1] or 1), int(usual[2])),), int(usual[3] or 0))
    expression = Expression.of(*read(text))
    # Multiplying out brackets can lengthen it, and what is saved must be read again.
    if expression.styles and len(str(expression)) > LONGEST_TEXT:
        raise too_long(text)
    return expression


def as_expression(dice: Expression | str) -> Expression:
    """Parse it, if it is still text."""
    return parse(dice) if isinstance(dice, str) else dice
