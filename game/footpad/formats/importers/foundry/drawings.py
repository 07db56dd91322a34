"""Reads exits, loot, bells and patrols from a scene's hidden drawings, which is where we export them."""

from collections.abc import Callable, Iterable
from itertools import groupby
from math import floor
from typing import cast

from pydantic import ValidationError

from footpad.formats.importers.draft import Draft
from footpad.formats.importers.foundry.model import Drawing
from footpad.formats.importers.placing import Placer
from footpad.space.cells import Cell
from footpad.space.features import Point

_MARKS = {"exit": ">", "loot": "$"}
_MOST_STOPS = 200  # More than this is a freehand stroke.


class DrawingReader:
    """Adds to a draft that has its tokens. `on_map` turns the scene's pixels into cells."""

    def __init__(self, draft: Draft, placer: Placer, on_map: Callable[[float, float], Point]) -> None:
        self._draft, self._placer, self._on_map = draft, placer, on_map
        self._unrouted = {cast(list[Cell], sentry["route"])[0]: sentry for sentry in draft.sentries}

    def add(self, tables: Iterable[object], is_here: Callable[[list[str]], bool]) -> None:
        marks = patrols = others = 0
        for table in tables:
            drawing = _usable(table)
            if drawing is None or not is_here(drawing.levels):
                others += 1
            elif self._mark(drawing):
                marks += 1
            elif self._patrol(drawing):
                patrols += 1
            else:
                others += 1
        self._draft.changed(marks, "hidden label", "the exit, loot or bell that it names")
        self._draft.changed(patrols, "hidden line from a sentry", "its patrol, with no waits")
        self._draft.left_out(others, "drawing", "only the background is shown")

    def _mark(self, drawing: Drawing) -> bool:
        word, rows = drawing.text.strip().lower(), self._draft.rows
        middle = self._on_map(drawing.x + (drawing.width or 0) / 2, drawing.y + (drawing.height or 0) / 2)
        cell = self._stand(middle) if word in (*_MARKS, "bell") else None
        if cell is None:
            return False
        x, y = cell
        if word == "bell":
            self._draft.bells.append(cell)
        elif rows[y][x] == ".":
            self._draft.draw(cell, _MARKS[word])
        else:
            return False
        return True

    def _patrol(self, drawing: Drawing) -> bool:
        pairs = zip(drawing.points[::2], drawing.points[1::2], strict=False)
        points = [self._on_map(drawing.x + x, drawing.y + y) for x, y in pairs]
        post = (floor(points[0][0]), floor(points[0][1])) if 1 < len(points) <= _MOST_STOPS else None
        if post is None or post not in self._unrouted:
            return False
        reached = filter(None, (self._stand(point, post) for point in points[1:]))
        stops = [cell for cell, _ in groupby([post, *reached])]
        if len(stops) < 2:
            return False
        is_loop = stops[-1] == post
        self._unrouted.pop(post).update(
            route=stops[:-1] if is_loop else stops, mode=None if is_loop else "back-and-forth"
        )
        return True

    def _stand(self, point: Point, joined_to: Cell | None = None) -> Cell | None:
        placer = self._placer
        return placer.stand(point, alone=False, joined_to=joined_to) if placer.is_on_map(point) else None


def _usable(table: object) -> Drawing | None:
    """What the players can see is scenery. An odd drawing is no reason to refuse a scene."""
    try:
        drawing = Drawing.model_validate(table)
    except ValidationError:
        return None
    return drawing if drawing.hidden and not (drawing.points and drawing.rotation) else None
