"""A route unrolled into where the sentry stands and looks on each tick."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from footpad.space.cells import Cell, Direction, toward
from footpad.space.space import Space


@dataclass(frozen=True, slots=True)
class Waypoint:
    """A stop on a route, where the sentry stays `wait` ticks, turned to `face`."""

    at: Cell
    wait: int = 0
    face: Direction | None = None


class Pose(NamedTuple):
    at: Cell
    facing: Direction


class Beat(NamedTuple):
    """`poses` follow `start`, one a tick, and repeat. The last one is back on the starting cell."""

    start: Pose
    poses: tuple[Pose, ...]

    @property
    def is_post(self) -> bool:
        return all(pose.at == self.start.at for pose in self.poses)


def unroll(
    space: Space, route: Sequence[Waypoint], back_and_forth: bool, first_facing: Direction | None
) -> Beat:
    """Walk the route once round."""
    stops = list(route)
    if back_and_forth:
        stops += stops[-2:0:-1]
    # A facing of None is a wait that keeps whatever facing came before it.
    ticks: list[tuple[Cell, Direction | None]] = []
    for stop, following in pairwise([*stops, stops[0]]):
        ticks += [(stop.at, stop.face)] * max(stop.wait, stop.face is not None)
        path = space.path(stop.at, following.at)
        ticks += [(b, toward(a, b)) for a, b in pairwise(path.cells if path else ())]
    facings = [facing for _, facing in ticks if facing]
    start = Pose(stops[0].at, first_facing or (facings[0] if facings else "s"))
    facing = facings[-1] if facings else start.facing
    poses = []
    for at, turned in ticks:
        facing = turned or facing
        poses.append(Pose(at, facing))
    return Beat(start, tuple(poses) or (start,))
