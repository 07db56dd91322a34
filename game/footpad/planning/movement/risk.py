"""Chances as whole numbers that add, so that the search can use arrays and still tie exactly.

A score packs three things, most weighty first: risk (minus the log of the chance), effort (which makes
routes tidy), and the code of the move that led here.
"""

from fractions import Fraction
from functools import lru_cache
from math import ceil, exp, isclose, log

CODE_BITS = 7
CODE_MASK = (1 << CODE_BITS) - 1
RISK_SHIFT = CODE_BITS + 16
NEVER = 1 << 61
"""The score of the impossible. Three of them still add up within 64 bits."""

_PER_NAT = 1 << 30
_LARGEST_PRIME_TRIED = 1000


def risk(chance: Fraction) -> int:
    """The part of a score that a check with this chance adds."""
    if chance == 0:
        return NEVER
    return min(NEVER, max(chance < 1, _log(chance.denominator) - _log(chance.numerator)) << RISK_SHIFT)


def agrees(total: int, chance: Fraction) -> bool:
    """Whether a score's whole risk is that of this chance, but for rounding."""
    return isclose(total, risk(chance) >> RISK_SHIFT, abs_tol=1000)


def chance_above(score: int) -> Fraction:
    """The chance that a score's risk stands for, rounded up to four places."""
    return Fraction(ceil(exp(-(score >> RISK_SHIFT) / _PER_NAT) * 10_000 - 1e-4), 10_000)


@lru_cache(maxsize=4096)
def _log(number: int) -> int:
    """Rounded prime by prime, so that equal products have equal sums."""
    total = 0
    for factor in range(2, _LARGEST_PRIME_TRIED):
        while number % factor == 0:
            number //= factor
            total += round(log(factor) * _PER_NAT)
    return total + round(log(number) * _PER_NAT)
