"""Getting on with no trick at all: by chancing a roll, or by letting a sentry find what is left behind."""

from collections.abc import Container, Iterator
from itertools import zip_longest

from footpad.planning.tactics.lookout import Lookout
from footpad.planning.tactics.trick import Trick

_WORTHWHILE = 4
"""Steps gained."""
_LATER = (3, 8, 15)
"""The furthest cell may be a trap at one moment, and not at another."""


def onward(lookout: Lookout, left: int) -> Iterator[Trick]:
    """To the furthest cells, the safest first. `left` is what remained before it looked."""
    spots = [spot for spot in lookout.front if spot.left <= left - _WORTHWHILE]
    if len(spots) > 1:
        spots = [spots[0], *(spot for spot in spots[1:] if spot.left <= spots[0].left - _WORTHWHILE)]
    for spot in spots:
        yield Trick(lookout.way_to(spot), travels=True)
    for delay in _LATER:
        for spot in spots:
            later = lookout.safest(spot.tick + delay, [lookout.cell(spot)])
            if later and later[:2] <= spot[:2]:
                yield Trick(lookout.way_to(later), travels=True)


def exposures(lookout: Lookout, kinds: Container[str]) -> Iterator[Trick]:
    """Loot that will be missed, a door that must be opened in view, or a lamp put out as a lure."""
    ranked = sorted(sorted(spots) for clue, spots in lookout.exposures.items() if clue.kind in kinds)
    spaced = (
        [spots[0], *(spot for spot in spots[1::5] if spot.risk == spots[0].risk)][:4] for spots in ranked
    )
    for spots in zip_longest(*spaced):
        for spot in filter(None, spots):
            yield Trick(lookout.way_to(spot), exposed=True, travels=True)
