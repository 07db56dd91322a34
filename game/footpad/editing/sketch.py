"""Builds a level from a half-finished source, leaving out what is misplaced and listing the problems."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from footpad.editing.level_edits import MARKS, Thing, cell_of
from footpad.editing.level_source import Source
from footpad.formats.files.toml_file import TomlFile
from footpad.formats.level.checks import misplaced
from footpad.formats.level.reader import LevelReader, space_of
from footpad.formats.options.overrides import Overrides
from footpad.rules.core.validation import Key
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell
from footpad.space.space import Space

_NAMES = {"bells": "bell", "optional": "optional loot"}


class Problem(NamedTuple):
    """Something wrong with a level. If the thing is missing altogether, its number is -1."""

    text: str
    thing: Thing | None = None
    cell: Cell | None = None
    stops_play: bool = True


@dataclass(frozen=True, slots=True)
class Sketch:
    level: Level
    """The level, without its picture or the things that are out of place."""
    problems: tuple[Problem, ...]
    sentries: tuple[int, ...]
    """The number in the file of each of the level's sentries."""


def same_ground(a: Source, b: Source) -> bool:
    """Whether two sources have the same map, light, lamps, walls and picture, and so can share a Space."""
    keys = "map", "light", "lamp", "wall", "picture", "picture_box"
    return all(getattr(a.table, key) == getattr(b.table, key) for key in keys)


def sketch(source: Source, folder: Path, overrides: Overrides, space: Space | None = None) -> Sketch:
    """Build what can be built. It raises only for rules, creatures or brains that cannot be loaded."""
    table, drawn = source.table, source.drawn
    space = space or space_of(table, drawn)

    faults: dict[Key, str] = {}
    for key, complaint in misplaced(table, space, drawn.start):
        # Nothing can be reached from a post that is itself out of place, so that is said only once.
        if complaint and (*key[:3], 0) not in faults:
            faults.setdefault(key, complaint)

    sentries = {}
    for number, sentry in enumerate(table.sentry):
        key = "sentry", number, "route"
        if (*key, 0) not in faults:
            route = [stop for n, stop in enumerate(sentry.route) if (*key, n) not in faults]
            astray = any(fault[:3] == ("sentry", number, "reroute") for fault in faults)
            reroute = None if astray else sentry.reroute
            sentries[number] = sentry.model_copy(update={"route": route, "reroute": reroute})
    sound = {
        "sentry": list(sentries.values()),
        "ally": [ally for n, ally in enumerate(table.ally) if ("ally", n, "at") not in faults],
        "bells": [cell for n, cell in enumerate(table.bells) if ("bells", n) not in faults],
        "optional": [cell for n, cell in enumerate(table.optional) if ("optional", n) not in faults],
        "lock": [lock for n, lock in enumerate(table.lock) if ("lock", n, "at") not in faults],
        "picture": None,
    }
    reader = LevelReader(TomlFile("", {}), overrides, folder)
    level = reader.assemble("level", table.model_copy(update=sound), drawn, space)
    problems = *_mark_problems(source, space), *(_problem(source, *fault) for fault in faults.items())
    return Sketch(level, problems, tuple(sentries))


def _problem(source: Source, key: Key, complaint: str) -> Problem:
    if len(key) == 1:
        return Problem(complaint)
    kind, number = str(key[0]), int(key[1])
    thing = Thing(kind, number, int(key[3]) if key[2:3] == ("route",) else 0)
    name = f"{_NAMES.get(kind, kind)} {number + 1}" + ", on its later patrol" * (key[2:3] == ("reroute",))
    if kind == "rung":
        return Problem(f"{name}: {complaint}", cell=source.table.rung[number].shut[int(key[3])])
    text = complaint if complaint.startswith(name) else f"{name}: {complaint}"
    return Problem(text.replace(" (x then y, from 0)", ""), thing, cell_of(source, thing))


def _mark_problems(source: Source, space: Space) -> Iterator[Problem]:
    starts = source.drawn.find("@")
    if not starts:
        yield Problem("place the start.", Thing("start", -1))
    for cell in starts[1:]:
        yield Problem("there is a second start. Remove one.", Thing("start", *cell), cell)
    if not source.drawn.find(">"):
        yield Problem("place an exit.", Thing("exit", -1))
    for mark, name in MARKS.items():
        for cell in source.drawn.find(mark):
            thing, what = Thing(name, *cell), f"the {name} at {cell[0]},{cell[1]}"
            if not space.can_stand(cell):
                yield Problem(f"a thin wall runs through {what}. Move one of them.", thing, cell)
            elif starts and space.can_stand(starts[0]) and not space.connected(starts[0], cell):
                yield Problem(f"there is no way to {what}. Move it, or add a door.", thing, cell, False)
