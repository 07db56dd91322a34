"""Dice expressions such as `2d4+1d6-1`, and their exact distributions."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from footpad import limits
from footpad.errors import FootpadError

_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+|%)|([0-9]+))\s*")
_SIDES = 10_000
_DIGITS = 6
_TEXT = 10_000
# Dice × possible totals: about two seconds of counting.
_COUNTING = 12_000_000


@dataclass(frozen=True, slots=True)
class Expression:
    """Some dice and a constant. Each of `dice` is (count, sides); a negative count subtracts."""

    dice: tuple[tuple[int, int], ...] = ()
    constant: int = 0

    def __str__(self) -> str:
        terms = [f"{count:+}d{sides}" for count, sides in self.dice]
        if self.constant or not terms:
            terms.append(f"{self.constant:+}")
        return "".join(terms).removeprefix("+")

    @property
    def least(self) -> int:
        """The lowest total."""
        return self.constant + sum(min(count, count * sides) for count, sides in self.dice)

    @property
    def most(self) -> int:
        """The highest total."""
        return self.constant + sum(max(count, count * sides) for count, sides in self.dice)

    @property
    def countable(self) -> bool:
        """Whether `distribution` can count it in a few seconds. It refuses to otherwise."""
        return sum(abs(count) for count, _ in self.dice) * (self.most - self.least) <= _COUNTING

    def doubled(self) -> "Expression":
        """Twice the dice, with the constant counted once."""
        return Expression(tuple((2 * count, sides) for count, sides in self.dice), self.constant)

    def plus(self, amount: int) -> "Expression":
        """The same dice with a larger constant."""
        return Expression(self.dice, self.constant + amount)

    def distribution(self) -> tuple[tuple[int, int], ...]:
        """Each total, lowest first, with the number of equally likely ways to roll it."""
        return _distribution(self)


@lru_cache(maxsize=256)
def _distribution(expression: Expression) -> tuple[tuple[int, int], ...]:
    if not expression.countable:
        raise FootpadError(f"{expression} has too many totals for exact odds. Use fewer or smaller dice.")
    ways = [1]
    for count, sides in expression.dice:
        for _ in range(abs(count)):
            # One more die sums a window of `sides` neighbours. A die is symmetric, so its sign only shifts.
            running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
            ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return tuple(enumerate(ways, expression.least))


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read `1D6 + 2`, `d6`, `2d4+1d6-1`, `d%` or `3`."""
    shown = repr(text[:40])
    if len(text) > _TEXT:
        raise FootpadError(f"{shown}… is too long for dice: the limit is {_TEXT:,} characters.")
    plain = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    dice, constant, at = [], 0, 0
    while at < len(plain) or not at:
        term = _TERM.match(plain, at)
        if not term or (at and not term[1]):
            raise FootpadError(f"{shown} is not dice. Write them like 1d6, 2d4+1 or 3.")
        if any(len(number or "") > _DIGITS for number in term.groups()):
            raise FootpadError(f"{shown} holds a number past the limit of {_DIGITS} digits.")
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            constant += sign * int(term[4])
        else:
            sides = 100 if term[3] == "%" else int(term[3])
            if not 1 <= sides <= _SIDES:
                raise FootpadError(f"{shown}: a die has from 1 to {_SIDES:,} sides.")
            if count := int(term[2] or 1):
                dice.append((sign * count, sides))
        at = term.end()
    if sum(abs(count) for count, _ in dice) > limits.DICE:
        raise FootpadError(f"{shown} is past the limit of {limits.DICE:,} dice in an expression.")
    return Expression(tuple(dice), constant)


def as_expression(dice: Expression | str) -> Expression:
    """Parse it, if it is still text."""
    return parse(dice) if isinstance(dice, str) else dice
