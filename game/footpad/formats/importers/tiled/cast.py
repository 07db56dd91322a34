"""Stands a Tiled map's objects on the grid as sentries, lamps, loot, start and exits."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from math import dist, isfinite
from typing import Any

from footpad.errors import FootpadError
from footpad.formats.importers.draft import Draft
from footpad.formats.importers.placing import Placer, check_sentries
from footpad.formats.importers.tiled.layers import middle_of
from footpad.formats.importers.tiled.words import MARKS
from footpad.space.cells import Cell
from footpad.space.features import Lamp, Point

_SENTRY_KEYS = ("creature", "brain", "mode", "facing", "cone", "range", "lantern", "asleep")
_NUMBER_KEYS = ("cone", "range", "lantern")
_LAMP_RADIUS = 2.0


@dataclass(frozen=True, slots=True)
class Placed:
    """An object, with its shape in cells."""

    role: str | None
    shape: Sequence[Point]
    properties: Mapping[str, Any]
    is_line: bool = False
    id: int = 0
    name: str = ""


def add_cast(draft: Draft, cast: Sequence[Placed]) -> None:
    _Stage(draft).add(cast)


def _number(thing: Placed, key: str, default: float = 0) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if isfinite(number := float(thing.properties.get(key, default))):
            return number
    raise FootpadError(f"object {thing.id}: its property {key!r} must be a number.")


class _Stage:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._placer = draft, Placer(draft)

    def add(self, cast: Sequence[Placed]) -> None:
        draft = self._draft
        lines = {thing.id: thing for thing in cast if thing.is_line}
        routes = {
            n: lines.get(int(_number(t, "route", -1))) for n, t in enumerate(cast) if t.role == "sentry"
        }
        claimed = {route.id for route in routes.values() if route}
        others = []
        # Marks go first, so that no sentry is stood on the start.
        for number, thing in sorted(enumerate(cast), key=lambda pair: pair[1].role not in MARKS):
            if thing.role in MARKS:
                self._placer.mark(middle_of(thing.shape), MARKS[thing.role])
            elif thing.role == "lamp":
                self._add_lamp(thing)
            elif thing.role == "sentry" or (thing.role == "route" and thing.id not in claimed):
                self._add_sentry(thing, routes.get(number) or thing)
            elif thing.id not in claimed:
                others.append(thing.name or "unnamed")
        names = ", ".join(name[:40] for name in list(dict.fromkeys(others))[:8])
        draft.left_out(len(others), "object", f"no known name or class ({names})")
        draft.left_out(self._placer.dropped, "point", "off the map, walled in or a second start")
        if moved := self._placer.moved:
            draft.notes.append(f"Moved {moved} of the objects' points to a free cell nearby.")

    def _add_lamp(self, thing: Placed) -> None:
        middle = middle_of(thing.shape)
        drawn = dist(middle, thing.shape[0])
        if cell := self._placer.stand(middle, alone=False):
            radius = _number(thing, "radius", drawn if drawn >= 1 else _LAMP_RADIUS)
            self._draft.lamps.append(Lamp(cell, round(radius, 3)))

    def _add_sentry(self, thing: Placed, route: Placed) -> None:
        check_sentries(len(self._draft.sentries) + 1)
        is_loop = route.shape[0] == route.shape[-1]
        points = route.shape[: -1 if is_loop else None] if route.is_line else [middle_of(route.shape)]
        cells: list[Cell] = []
        for point in points:
            if cell := self._placer.stand(point, alone=not cells, joined_to=cells[0] if cells else None):
                cells.append(cell)
        if cells:
            sentry: dict[str, object] = {"creature": "guard", "route": [cell for cell, _ in groupby(cells)]}
            if not is_loop:
                sentry["mode"] = "back-and-forth"
            for key in _SENTRY_KEYS:
                if key in thing.properties:
                    sentry[key] = _number(thing, key) if key in _NUMBER_KEYS else thing.properties[key]
            self._draft.sentries.append(sentry)
