"""Builds a `Level` from the table of its file."""

from collections.abc import Callable
from functools import partial
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING, Any

from footpad.brains.registry import DEFAULT, brain_spec
from footpad.formats.creature.creatures import (
    change_creature,
    change_weapons,
    creature_in_level,
)
from footpad.formats.files.framing import framed
from footpad.formats.files.paths import path_at
from footpad.formats.files.toml_file import TomlFile
from footpad.formats.importers.ascii_map import DrawnMap, read_map
from footpad.formats.importers.by_suffix import load_picture
from footpad.formats.level.checks import blaming, check_counts, check_marks, check_places
from footpad.formats.level.schema import LevelTable, SentryTable, WaypointTable
from footpad.formats.options.overrides import NO_OVERRIDES, Overrides
from footpad.formats.options.settings import LEVEL_PREFIXES, parse_settings
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.creature import Creature
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.minds.beat import Waypoint
from footpad.sim.minds.brain import BrainSpec
from footpad.sim.setup.cast import Ally, Reroute, Sentry
from footpad.sim.setup.ladder import Ladder, Rung
from footpad.sim.setup.level import Level, Par, Prompt
from footpad.sim.setup.locks import Lock
from footpad.space.features import Lamp, Wall
from footpad.space.space import Space
from footpad.text import printable

if TYPE_CHECKING:
    from PIL.Image import Image


def _read_when_shown(path: Path) -> "Callable[[], Image]":
    return partial(load_picture, path.absolute())


def space_of(table: LevelTable, drawn: DrawnMap) -> Space:
    """Only a door is taken to be open. `misplaced` complains of any other wall that says it is."""
    walls = [Wall(tuple(wall.line), wall.kind, wall.open and wall.kind == "door") for wall in table.wall]
    lamps = [Lamp(lamp.at, lamp.radius, lamp.colour) for lamp in table.lamp]
    return Space(drawn.rows, walls, lamps, table.light)


def _route(stops: list[WaypointTable]) -> tuple[Waypoint, ...]:
    return tuple(Waypoint(stop.at, stop.wait, stop.face) for stop in stops)


def _ladder(table: LevelTable) -> Ladder:
    def lamps(rung: int) -> int:
        return sum(1 << index for index, lamp in enumerate(table.lamp) if lamp.rung == rung)

    rungs = (
        Rung(each.name, each.wake, frozenset(each.shut), lamps(n)) for n, each in enumerate(table.rung, 1)
    )
    return Ladder(tuple(rungs), **dict(table.alarm or {})) if table.rung else Ladder()


class LevelReader:
    """Turns a level file into a `Level`, loading the rules, creatures and brains that it names."""

    def __init__(
        self,
        file: TomlFile,
        overrides: Overrides,
        folder: Path | None,
        picture_at: "Callable[[Path], Callable[[], Image]]" = _read_when_shown,
    ) -> None:
        self._picture_at = picture_at
        self._file, self._overrides, self._folder = file, overrides, folder
        self._settings = parse_settings(overrides.settings, LEVEL_PREFIXES)
        self._chosen_brain = brain_spec(overrides.brain) if overrides.brain else None
        self._sentry_creatures: dict[str, Creature] = {}
        self._cast: dict[str, Creature] = {}

    def level(self, name: str, *, playable: bool) -> Level:
        file = self._file
        check_counts(file)
        table = file.validate(LevelTable)
        with blaming(file, "map"):
            drawn = read_map(table.map)
            space = space_of(table, drawn)
            check_marks(drawn, space, playable=playable)
        check_places(file, table, space, drawn.start)
        return self.assemble(name, table, drawn, space)

    def assemble(self, name: str, table: LevelTable, drawn: DrawnMap, space: Space) -> Level:
        """Look up the rules, creatures and brains of a level whose places are known to be sound."""
        for number, member in enumerate(table.cast):
            if member.id in self._cast:
                raise self._file.error(("cast", number, "id"), f"{member.id!r} is given twice. Change one.")
            self._cast[member.id] = self._creature(member.creature, "cast", number)
        player = change_creature(self._creature(table.player, "player"), self._settings.attacker)
        return Level(
            name=table.name or printable(name),
            space=space,
            rules=self._rules(table.rules).on_level(table.party),
            player=change_weapons(player, self._settings.weapon),
            start=drawn.start,
            exits=frozenset(drawn.find(">")),
            loot=tuple(dict.fromkeys([*drawn.find("$"), *table.optional])),
            sentries=tuple(self._sentry(number, sentry) for number, sentry in enumerate(table.sentry)),
            allies=tuple(
                Ally(self._creature(ally.creature, "ally", number, "creature"), ally.at, ally.order)
                for number, ally in enumerate(table.ally)
            ),
            about=table.about,
            facing=table.facing,
            stones=table.stones,
            items=tuple(table.items),
            bells=tuple(table.bells),
            crowd=frozenset(table.crowd),
            disguised=table.disguised,
            entrances=frozenset(table.entrances),
            prompts=tuple(Prompt(**dict(prompt)) for prompt in table.prompt),
            par=Par(**dict(table.par)),
            picture=self._picture(table, space),
            optional=frozenset(table.optional),
            locks=tuple(Lock(**dict(lock)) for lock in table.lock),
            ladder=_ladder(table),
        )

    def _rules(self, source: str | dict[str, Any]) -> Ruleset:
        if not (self._overrides.rules or self._overrides.ruleset):
            with blaming(self._file, "rules"):  # alone first, so that the file is not blamed for a bad flag
                rules = load_ruleset(source, folder=self._folder, level=self._file)
            if self._overrides == NO_OVERRIDES:
                return rules
        return load_ruleset(source, self._overrides, self._folder, self._file)

    def _creature(self, source: str | dict[str, Any], *key: str | int) -> Creature:
        if isinstance(source, str) and (kept := self._cast.get(source.strip().lower())):
            return kept
        with blaming(self._file, *key):
            return creature_in_level(source, self._folder, str(key[0]))

    def _sentry(self, number: int, table: SentryTable) -> Sentry:
        known = repr(table.creature)
        if known not in self._sentry_creatures:
            creature = self._creature(table.creature, "sentry", number, "creature")
            self._sentry_creatures[known] = change_creature(creature, self._settings.target)
        resolved: dict[str, Any] = {
            "creature": self._sentry_creatures[known],
            "route": _route(table.route),
            "reroute": table.reroute and Reroute(table.reroute.rung, _route(table.reroute.route)),
            "brain": self._chosen_brain or self._brain(number, table.brain or DEFAULT),
        }
        return Sentry(**dict(table) | resolved)

    def _brain(self, number: int, source: str | dict[str, Any]) -> BrainSpec:
        settings = {"name": source} if isinstance(source, str) else dict(source)
        with blaming(self._file, "sentry", number, "brain"):
            return brain_spec(str(settings.pop("name", DEFAULT)), settings)

    def _picture(self, table: LevelTable, space: Space) -> "Callable[[], Image] | None":
        if not table.picture:
            return None
        path = path_at(self._folder, table.picture)
        if exists(path):  # noqa: PTH110
            return partial(framed, self._picture_at(path), table.picture_box, (space.width, space.height))
        if self._folder is None:
            return None
        raise self._file.error(("picture",), f"there is no file {path}. Put it back, or remove this line.")
