"""Checks that what a level file places on its map can be there."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from footpad import limits
from footpad.errors import FootpadError
from footpad.formats.files.toml_file import TomlFile
from footpad.formats.importers.ascii_map import DrawnMap, MapError
from footpad.formats.importers.draft import check_segments
from footpad.formats.level.heist_checks import ladder_faults, lock_faults
from footpad.formats.level.schema import LISTS, LevelTable, WaypointTable
from footpad.rules.core.validation import Key
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell
from footpad.space.space import Space

_NO_START = "there is no start. Put '@' on a floor cell, in the file or with `footpad edit`."
_NO_EXIT = "there is no exit. Put '>' on a floor cell, in the file or with `footpad edit`."
_SPLIT_CELL = "a thin wall runs through the centre of this cell. Move one of them."
_OBSTACLES = {"wall": "is in a wall", "window": "is in a window", "low-cover": "is on low cover"}


@contextmanager
def blaming(file: TomlFile, *key: str | int) -> Iterator[None]:
    """Put the file, line and key in front of any complaint from inside."""
    try:
        yield
    except MapError as error:
        line = file.line(("map",))
        if line is None:
            raise FootpadError(f"{file.label}: {error}") from None
        opening = file.text.split("\n")[line - 1]
        # TOML drops a line break that comes straight after the opening quotes.
        skipped = bool(re.search("=\\s*('''|\"\"\")$", opening))
        line += skipped + error.line if "'''" in opening or '"""' in opening else 0
        raise FootpadError(f"{file.label}, line {line}: {error}") from None
    except FootpadError as error:
        if str(error).startswith(f"{file.label}, line "):
            raise
        raise file.error(key, str(error)) from None


def check_length(text: str, label: str) -> None:
    """Refuse a text with too many walls before it is parsed, which would take seconds."""
    with blaming(TomlFile(label, {})):
        check_segments(text.count("\n[[wall]]"))


def check_counts(file: TomlFile) -> None:
    """Refuse too many sentries or walls, before validating them takes any time."""
    sentries, walls = file.table.get("sentry"), file.table.get("wall")
    if isinstance(sentries, list) and len(sentries) > limits.SENTRIES:
        raise FootpadError(
            f"{file.label}: {len(sentries):,} sentries are past the limit of {limits.SENTRIES:,}."
        )
    if isinstance(walls, list):
        lines = (wall.get("line") for wall in walls if isinstance(wall, dict))
        with blaming(file):
            check_segments(sum(len(line) - 1 for line in lines if isinstance(line, list)))
    for name in LISTS:
        if isinstance(file.table.get(name), dict):
            raise file.error((name,), f"write [[{name}]], with two brackets, as there can be several.")


def why_not_on_map(space: Space, cell: Cell) -> str | None:
    if 0 <= cell[0] < space.width and 0 <= cell[1] < space.height:
        return None
    last = f"{space.width - 1},{space.height - 1}"
    return f"{cell[0]},{cell[1]} is off the map. Give x then y, from 0,0 to {last}."


def why_not_standable(space: Space, cell: Cell) -> str | None:
    """A complaint with its cure, or None if a creature can stand there."""
    if space.can_stand(cell):
        return None
    x, y = cell
    fault = _OBSTACLES.get(space.terrain(cell), "has a thin wall through its centre")
    nearby = [
        (x + dx, y + dy) for dx in range(-2, 3) for dy in range(-2, 3) if space.can_stand((x + dx, y + dy))
    ]
    best = min(nearby, key=lambda other: (other[0] - x) ** 2 + (other[1] - y) ** 2, default=None)
    hint = f", such as {best[0]},{best[1]}" if best else ""
    return why_not_on_map(space, cell) or f"{x},{y} {fault}. Pick a floor cell{hint} (x then y, from 0)."


def check_marks(drawn: DrawnMap, space: Space, *, playable: bool) -> None:
    starts = drawn.find("@")
    if len(starts) > 1:
        raise drawn.error(starts[1], "a second start. Keep one '@'.")
    if not playable:
        return
    if not starts:
        raise FootpadError(_NO_START)
    if not (exits := drawn.find(">")):
        raise FootpadError(_NO_EXIT)
    for cell in (*starts, *exits, *drawn.find("$")):
        if not space.can_stand(cell):
            raise drawn.error(cell, _SPLIT_CELL)


def check_playable(level: Level) -> None:
    """What `check_marks` asks of a playable level, for one that is loaded already."""
    if level.start is None or not level.exits:
        raise FootpadError(f"{level.name}: {_NO_START if level.start is None else _NO_EXIT}")
    for x, y in (level.start, *sorted(level.exits), *level.loot):
        if not level.space.can_stand((x, y)):
            raise FootpadError(f"{level.name}, at {x},{y}: {_SPLIT_CELL}")


def check_places(file: TomlFile, table: LevelTable, space: Space, start: Cell | None) -> None:
    for key, complaint in misplaced(table, space, start):
        if complaint:
            raise file.error(key, complaint)


def misplaced(table: LevelTable, space: Space, start: Cell | None) -> Iterator[tuple[Key, str | None]]:
    standing: list[tuple[Key, str, Cell]] = [(("map",), "the player", start)] if start else []
    for number, sentry in enumerate(table.sentry):
        post = sentry.route[0].at
        if not sentry.rung:
            standing.append((("sentry", number, "route", 0), f"sentry {number + 1}", post))
        stops: list[tuple[Key, WaypointTable]] = [(("route", n), each) for n, each in enumerate(sentry.route)]
        if sentry.reroute:
            stops += [(("reroute", "route", n), each) for n, each in enumerate(sentry.reroute.route)]
        for stop, waypoint in stops:
            key, (x, y) = ("sentry", number, *stop), waypoint.at
            yield key, why_not_standable(space, waypoint.at)
            if waypoint.at != post and not space.connected(post, waypoint.at):
                yield key, f"{x},{y} is out of reach from {post[0]},{post[1]}. Move it, or add a door."
    for number, ally in enumerate(table.ally):
        yield ("ally", number, "at"), why_not_standable(space, ally.at)
        standing.append((("ally", number, "at"), f"ally {number + 1}", ally.at))

    taken = {cell: "a shut door" for door in space.doors if not door.starts_open for cell in door.blocks}
    for place, who, (x, y) in standing:
        if (x, y) in taken:
            yield place, f"{who} starts at {x},{y}, where {taken[x, y]} is. Move one of them."
        taken[x, y] = who

    for number, lamp in enumerate(table.lamp):
        if space.terrain(lamp.at) == "wall":
            yield ("lamp", number, "at"), why_not_standable(space, lamp.at)
    for name, cells in ("bells", table.bells), ("optional", table.optional):
        for number, cell in enumerate(cells):
            yield (name, number), why_not_standable(space, cell)
    yield from lock_faults(table, space)
    yield from ladder_faults(table)
    for name, cells in ("crowd", table.crowd), ("entrances", table.entrances):
        for number, cell in enumerate(cells):
            yield (name, number), why_not_on_map(space, cell)
    for number, prompt in enumerate(table.prompt):
        if prompt.at:
            yield ("prompt", number, "at"), why_not_on_map(space, prompt.at)
        elif prompt.when == "near":
            yield ("prompt", number, "when"), "near what? Add at = [x, y]."
    for number, wall in enumerate(table.wall):
        if wall.open and wall.kind != "door":
            yield ("wall", number, "open"), 'only a door can be open. Add kind = "door", or remove this.'
