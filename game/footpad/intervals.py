"""Estimates with their 95% intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None

    def text(self, *, percent: bool = False) -> str:
        """Such as `41.0% (38.0–44.1)`."""
        scale, unit = (100, "%") if percent else (1, "")
        if self.low is None or self.high is None:
            return f"{self.value * scale:.1f}{unit}"
        return f"{self.value * scale:.1f}{unit} ({self.low * scale:.1f}–{self.high * scale:.1f})"


def rate(hits: float, tries: int) -> Estimate | None:
    """A share, with Wilson's interval."""
    if not tries:
        return None
    centre = (hits + _Z**2 / 2) / (tries + _Z**2)
    reach = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return Estimate(hits / tries, centre - reach if hits else 0.0, centre + reach if hits < tries else 1.0)


def mean(values: Sequence[float], most: float = float("inf")) -> Estimate | None:
    """The mean of values from 0 to `most`, with Student's interval. One value has no interval."""
    from scipy.special import stdtrit

    if len(values) < 2:
        return Estimate(values[0], None, None) if values else None
    centre = fmean(values)
    reach = float(stdtrit(len(values) - 1, 0.975)) * stdev(values) / sqrt(len(values))
    return Estimate(centre, max(0.0, centre - reach), min(most, centre + reach))
