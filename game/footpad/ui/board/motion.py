"""Where figures are drawn while they glide between cells. Only the drawing lags: the game never waits."""

from collections.abc import Iterable, Mapping
from math import atan2, degrees, dist
from typing import NamedTuple

from footpad.sim.game import Game
from footpad.sim.state.actor import Actor
from footpad.space.cells import OFFSETS, Cell, Direction
from footpad.space.features import Point

GLIDE_SECONDS = 0.14
ANGLES: dict[Direction, float] = {name: degrees(atan2(y, x)) for name, (x, y) in OFFSETS.items()}
_LONGEST_GLIDE = 3


class Placement(NamedTuple):
    at: Point
    """The x and y of a cell, with fractions while between cells."""
    angle: float
    """Degrees clockwise from east."""

    @classmethod
    def of(cls, at: Cell, facing: Direction) -> "Placement":
        return cls(at, ANGLES[facing])


Placements = Mapping[int, Placement]


def bodies(game: Game) -> Iterable[Actor]:
    """Everyone on the map, which leaves out the guards that the alarm has yet to bring."""
    state = game.state
    here = (sentry for sentry in state.sentries if not sentry.away)
    return (*here, *state.allies, *([state.player] if state.present else []))


def places_of(game: Game) -> Placements:
    return {body.id: Placement.of(body.at, body.facing) for body in bodies(game)}


def between(before: Placements, after: Placements, share: float) -> Placements:
    """Placements part of the way from one moment to the next. A figure that went far jumps instead."""
    if share >= 1:
        return after

    def blend(a: Placement, b: Placement) -> Placement:
        if dist(a.at, b.at) > _LONGEST_GLIDE:
            return b
        turn = (b.angle - a.angle + 180) % 360 - 180
        at = a.at[0] + (b.at[0] - a.at[0]) * share, a.at[1] + (b.at[1] - a.at[1]) * share
        return Placement(at, a.angle + turn * share)

    return {number: blend(before.get(number, place), place) for number, place in after.items()}


class Motion:
    """The figures' glide. A new move starts from wherever they have got to, so input never waits."""

    def __init__(self, game: Game) -> None:
        self._from = self._to = self.places = places_of(game)
        self.share, self._seconds = 1.0, GLIDE_SECONDS

    @property
    def settled(self) -> bool:
        return self.share >= 1

    def head_for(self, game: Game, seconds: float = GLIDE_SECONDS) -> None:
        self._from, self._to, self.share, self._seconds = self.places, places_of(game), 0, seconds
        self.places = between(self._from, self._to, 0)  # Whoever has just arrived needs a place at once.

    def update(self, seconds: float) -> None:
        self.share = min(1, self.share + seconds / self._seconds)
        self.places = between(self._from, self._to, 1 - (1 - self.share) ** 1.5)
