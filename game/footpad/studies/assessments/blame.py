"""Shares the blind sneak's risk out among the sentries, the party and the stretches of its path."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, TypeVar

from footpad.space.cells import Cell, distance
from footpad.studies.assessments.blind.path import BlindPath
from footpad.studies.assessments.blind.walker import Cause, Slip

K = TypeVar("K", bound=Hashable)
Slips = Mapping[Slip, float]
"""The chance that each is the first thing to go wrong."""

_GAP = 2
"""Risky cells this many steps apart, or fewer, are one stretch."""


class Share(NamedTuple):
    """A part of the risk, with what most of that part comes down to."""

    risk: float
    sentry: int | None
    cause: Cause
    at: Cell


class Stretch(NamedTuple):
    first: int
    last: int
    """Places along the path."""
    share: Share


class Blame(NamedTuple):
    """Each part lists the riskiest first."""

    sentries: dict[int, Share]
    members: dict[int, Share]
    stretches: list[Stretch]


def blame(slips: Slips, path: BlindPath) -> Blame:
    places = {slip: _place(slip, path) for slip in slips if slip.cause != "pocket"}
    firsts: dict[int, int] = {}
    for place in sorted(set(places.values())):
        firsts[place] = next((firsts[place - n] for n in range(1, _GAP + 1) if place - n in firsts), place)
    lasts = {first: place for place, first in firsts.items()}
    stretches = _shares(slips, lambda slip: firsts[places[slip]] if slip in places else None)
    return Blame(
        _shares(slips, lambda slip: slip.sentry),
        _shares(slips, lambda slip: slip.who),
        [Stretch(first, lasts[first], share) for first, share in stretches.items()],
    )


def steps_unnoticed(slips: Slips, path: BlindPath) -> float:
    """How far along the path a sneak gets, on average."""
    steps = len(path.cells) - 1
    return steps - sum(risk * (steps - slip.step) for slip, risk in slips.items())


def _place(slip: Slip, path: BlindPath) -> int:
    """Where the leader first passed the cell. A door or loot may be found long after that."""
    behind = range(min(slip.step + 2, len(path.cells)))
    return min(behind, key=lambda place: distance(path.cells[place], slip.at))


def _shares(slips: Slips, key: Callable[[Slip], K | None]) -> dict[K, Share]:
    groups: dict[K, dict[Slip, float]] = {}
    for slip, risk in slips.items():
        if (name := key(slip)) is not None:
            groups.setdefault(name, {})[slip] = risk
    shares = {name: _share(group) for name, group in groups.items()}
    return dict(sorted(shares.items(), key=lambda each: -round(each[1].risk, 9)))


def _share(slips: Slips) -> Share:
    ways: dict[tuple[int | None, Cause], dict[Cell, float]] = {}
    for slip, risk in slips.items():
        cells = ways.setdefault((slip.sentry, slip.cause), {})
        cells[slip.at] = cells.get(slip.at, 0) + risk
    (sentry, cause), cells = max(ways.items(), key=lambda way: sum(way[1].values()))
    return Share(sum(slips.values()), sentry, cause, max(cells, key=cells.__getitem__))
