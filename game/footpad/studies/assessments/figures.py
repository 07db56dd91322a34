"""One cell of the table: a chance that is exact, bounded or estimated, and says which."""

from fractions import Fraction
from typing import NamedTuple

from footpad import intervals
from footpad.planning.solution import Solution
from footpad.text import percent, percent_range, whole_percent

_READABLE = 10_000


class Figure(NamedTuple):
    rate: float
    low: float
    high: float
    chance: Fraction | None = None
    """With `at_most`, the bounds between which it surely lies. An estimate has neither."""
    at_most: Fraction | None = None
    runs: int | None = None

    @classmethod
    def between(cls, chance: Fraction, at_most: Fraction) -> "Figure":
        return cls(float(chance), float(chance), float(at_most), chance, at_most)

    @classmethod
    def exactly(cls, chance: Fraction) -> "Figure":
        return cls.between(chance, chance)

    @classmethod
    def sampled(cls, hits: int, runs: int) -> "Figure":
        rate, low, high = intervals.rate(hits, runs) or (0.0, 0.0, 1.0)
        return cls(rate, low or 0.0, 1.0 if high is None else high, runs=runs)

    @classmethod
    def solved(cls, solution: Solution) -> "Figure":
        if solution.interval or solution.estimate:
            # The interval is that of one plan, and a better one may have been missed.
            low, high = solution.interval or (0.0, 1.0)
            return cls(float(solution.chance), low, max(high, float(solution.at_most)))
        return cls.between(solution.chance, solution.at_most)

    @property
    def is_exact(self) -> bool:
        return self.chance is not None and self.chance == self.at_most

    def no_less_than(self, stricter: "Figure") -> "Figure":
        """A win for a stricter goal is a win for this one, whatever a few runs or a cut search say."""
        if self.chance is not None and self.at_most is not None:
            least = max(self.chance, stricter.chance or 0)
            return Figure.between(Fraction(least), max(self.at_most, Fraction(least)))
        rate, low, high = (
            max(self.rate, stricter.rate),
            max(self.low, stricter.low),
            max(self.high, stricter.rate),
        )
        return self._replace(rate=rate, low=low, high=high)

    @property
    def headline(self) -> str:
        if self.chance is None:
            return whole_percent(self.rate)
        return percent(self.chance) if self.is_exact or self.chance else "none found"

    @property
    def detail(self) -> str:
        """How far the headline can be trusted."""
        if self.chance is None or self.at_most is None:
            return percent_range(self.low, self.high)
        if self.is_exact:
            return f"exactly {self.chance}" if 1 < self.chance.denominator < _READABLE else "exact"
        if self.at_most < 1:
            return f"{'or up to' if self.chance else 'at most'} {percent(self.at_most)}"
        return "or better" if self.chance else "not proved"

    @property
    def words(self) -> str:
        """For the middle of a sentence."""
        if self.chance is None:
            return "about " * self.headline[0].isdigit() + self.headline
        return self.headline if self.is_exact else f"at least {percent(self.chance)}"

    def as_json(self) -> object:
        if self.is_exact:
            return str(self.chance)
        bounds = {} if self.chance is None else {"at_least": str(self.chance), "at_most": str(self.at_most)}
        runs = {} if self.runs is None else {"runs": self.runs}
        return {"rate": self.rate, "low": self.low, "high": self.high} | bounds | runs
