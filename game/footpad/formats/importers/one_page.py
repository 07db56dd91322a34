"""Dungeons from Watabou's One Page Dungeon generator, whose rooms, passages and doorways are rectangles."""

from math import cos, hypot, pi, sin
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from footpad import limits
from footpad.formats.importers.ascii_map import check_size
from footpad.formats.importers.draft import Draft, check_segments
from footpad.formats.importers.kinds import ONE_PAGE
from footpad.formats.importers.placing import Placer
from footpad.formats.importers.reading import Imported, Number, checked
from footpad.space.features import Point, Wall

_ENTRANCE = 3
_WAYS_OUT = (_ENTRANCE, 8)  # 8 is stairs down
_GAPS = (0, 2, 9)  # a gap, an archway and steps
_PLAIN_DOORS = (1, 5)  # single and double
_ODD_DOORS = {4: "portcullis", 6: "secret door", 7: "barred door"}
_COLUMN_RADIUS, _COLUMN_SIDES = 0.2, 8

Whole = Annotated[int, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]


class _Cell(Imported):
    x: Whole = 0
    y: Whole = 0


class _Point(Imported):
    x: Number
    y: Number


class _Room(_Cell):
    w: int = Field(gt=0)
    h: int = Field(gt=0)
    rotunda: bool = False
    ending: bool = False


class _Door(_Cell):
    dir: _Cell = Field(default_factory=_Cell)
    type: int = 1


class _Note(Imported):
    text: str = ""
    pos: _Point


class _File(Imported):
    title: str = ""
    story: str = ""
    rects: list[_Room] = Field(min_length=1, max_length=limits.WALL_SEGMENTS)
    doors: list[_Door] = Field(default_factory=list)
    notes: list[_Note] = Field(default_factory=list)
    columns: list[_Point] = Field(default_factory=list)
    water: list[_Cell] = Field(default_factory=list)


def read_one_page(table: object) -> Draft:
    return _Dungeon(checked(_File, table, ONE_PAGE.name)).draft()


class _Dungeon:
    """The generator counts from the entrance. We count from a rim of wall round all the rooms."""

    def __init__(self, file: _File) -> None:
        self._file, rooms = file, file.rects
        self._left, self._top = min(room.x for room in rooms) - 1, min(room.y for room in rooms) - 1
        width = max(room.x + room.w for room in rooms) + 1 - self._left
        height = max(room.y + room.h for room in rooms) + 1 - self._top
        check_size(width, height)
        check_segments(len(file.columns) * _COLUMN_SIDES)
        self._grid = np.full((height, width), b"#", dtype="S1")

    def draft(self) -> Draft:
        file = self._file
        for room in file.rects:
            x, y = room.x - self._left, room.y - self._top
            self._grid[y : y + room.h, x : x + room.w][_round(room) if room.rotunda else ...] = "."
        for cell in file.water:
            self._paint(cell, "~")
        for door in file.doors:
            if door.type not in _GAPS:
                self._paint(door, ">" if door.type in _WAYS_OUT else "+")

        draft = Draft([row.tobytes().decode() for row in self._grid], name=file.title, about=file.story)
        draft.add_walls(_column(self._on_map(column.x, column.y)) for column in file.columns)
        for kind, name in _ODD_DOORS.items():
            draft.changed(sum(door.type == kind for door in file.doors), name, "an ordinary door")
        known = (*_WAYS_OUT, *_GAPS, *_PLAIN_DOORS, *_ODD_DOORS)
        draft.changed(sum(door.type not in known for door in file.doors), "unknown door", "an ordinary door")
        if file.water:
            draft.notes.append("Water became noisy floor.")
        self._add_marks(draft)
        return draft

    def _on_map(self, x: float, y: float) -> Point:
        return x - self._left, y - self._top

    def _paint(self, cell: _Cell, character: str) -> None:
        """Change a cell of floor. Water may be listed under rock."""
        x, y, (height, width) = cell.x - self._left, cell.y - self._top, self._grid.shape
        if 0 <= x < width and 0 <= y < height and self._grid[y, x] != b"#":
            self._grid[y, x] = character

    def _add_marks(self, draft: Draft) -> None:
        file, placer = self._file, Placer(draft)
        entrances = (door for door in file.doors if door.type == _ENTRANCE)
        if door := min(entrances, key=lambda door: abs(door.x) + abs(door.y), default=None):
            placer.mark(self._on_map(door.x + door.dir.x + 0.5, door.y + door.dir.y + 0.5), "@")
            draft.notes.append("The start is just inside the entrance, and each way out is an exit.")
        if room := next((room for room in file.rects if room.ending), None):
            placer.mark(self._on_map(room.x + room.w / 2, room.y + room.h / 2), "$")
            draft.notes.append("Loot was put in the dungeon's last room.")
        for note in file.notes:
            point = self._on_map(note.pos.x, note.pos.y)
            if note.text.strip() and placer.is_on_map(point):
                draft.prompts.append({"text": note.text, "when": "near", "at": draft.cells_near(point, 1)[0]})


def _round(room: _Room) -> NDArray[np.bool_]:
    """[y, x]: the cells whose centres are in a round room. Its wall passes through its doorways' corners."""
    y, x = np.ogrid[: room.h, : room.w]
    across, down = (2 * x + 1 - room.w) / hypot(room.w, 1), (2 * y + 1 - room.h) / hypot(room.h, 1)
    return np.asarray(across**2 + down**2 < 1)


def _column(middle: Point) -> Wall:
    turns = (2 * pi * side / _COLUMN_SIDES for side in (*range(_COLUMN_SIDES), 0))
    return Wall(
        tuple((middle[0] + _COLUMN_RADIUS * cos(t), middle[1] + _COLUMN_RADIUS * sin(t)) for t in turns)
    )
