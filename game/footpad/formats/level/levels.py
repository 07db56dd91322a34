"""Level files, and any importable map read as one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.resources import files
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING, Any

from footpad.brains.registry import DEFAULT, brain_spec
from footpad.errors import FootpadError, unknown
from footpad.formats.creature.creatures import (
    change_creature,
    change_weapons,
    creature_in_level,
)
from footpad.formats.files.framing import framed
from footpad.formats.files.toml_file import TomlFile, parse_toml, read_text
from footpad.formats.importers.ascii_map import DrawnMap, read_map
from footpad.formats.importers.by_suffix import (
    import_map,
    is_importable,
    load_picture,
    read_picture,
)
from footpad.formats.importers.draft import Draft
from footpad.formats.importers.kinds import MAP_SUFFIXES
from footpad.formats.level.checks import blaming, check_counts, check_length, check_marks, check_places
from footpad.formats.level.schema import LevelTable, SentryTable, WaypointTable
from footpad.formats.options.overrides import Overrides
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

_NO_OVERRIDES = Overrides()


def shipped_levels() -> dict[str, Path]:
    """The shipped levels by name: those at the top first, then each subfolder's."""
    folder = Path(str(files("footpad.levels")))
    return {file.stem: file for file in [*sorted(folder.glob("*.toml")), *sorted(folder.glob("*/*.toml"))]}


def find_level(name_or_path: str | Path) -> Path:
    """The shipped level with this name, or else the file at this path."""
    shipped, path = shipped_levels(), Path(name_or_path)
    if isinstance(name_or_path, str) and name_or_path.strip().lower() in shipped:
        return shipped[name_or_path.strip().lower()]
    if exists(path) or path.suffix or len(path.parts) > 1:  # noqa: PTH110 (never raises, unlike Path.exists)
        return path
    raise FootpadError(f"{unknown('level', str(name_or_path), shipped)} A file needs its whole name.")


def level_text(name_or_path: str | Path, overrides: Overrides = _NO_OVERRIDES) -> tuple[str, Path]:
    """Level TOML for any source, and the folder that the paths in it start from."""
    path = find_level(name_or_path)
    return _text_and_draft(path, overrides)[0], path.parent


def load_level(
    name_or_path: str | Path, overrides: Overrides = _NO_OVERRIDES, *, playable: bool = True
) -> Level:
    """A shipped level, a level file or an importable map. Only a `playable` one needs a start and an exit."""
    path = find_level(name_or_path)
    text, draft = _text_and_draft(path, overrides)
    check_length(text, str(path))
    try:
        file = parse_toml(text, str(path))
    except FootpadError as error:
        hint = f" A map from another program must end in {', '.join(MAP_SUFFIXES)}."
        raise FootpadError(str(error) + hint * (path.suffix.lower() != ".toml")) from None
    if is_importable(path):
        file = replace(file, text="")  # its lines are ours, and would mean nothing to the user
    # The level holds its picture's bytes, so that nothing done to the files afterwards changes it.
    imported = draft.picture if draft else None
    reader = LevelReader(
        file, overrides, path.parent, (lambda _: imported.load) if imported else read_picture
    )
    level = reader.level(path.stem, playable=playable)
    notes = tuple(map(printable, draft.notes)) if draft else ()
    return replace(level, source=text, notes=notes, file=path)


def level_from_text(
    text: str,
    overrides: Overrides = _NO_OVERRIDES,
    *,
    folder: Path | None = None,
    name: str = "level",
    playable: bool = True,
) -> Level:
    """A level from its file's text. With no folder, it goes without a picture that cannot be found."""
    check_length(text, name)
    file = parse_toml(text.removeprefix("\ufeff").replace("\r\n", "\n"), name)
    return replace(LevelReader(file, overrides, folder).level(name, playable=playable), source=text)


def _picture_path(folder: Path | None, name: str) -> Path:
    return (folder or Path()) / name.replace("\\", "/")


def _text_and_draft(path: Path, overrides: Overrides) -> tuple[str, Draft | None]:
    if not is_importable(path):
        return read_text(path), None
    draft = import_map(path, overrides.walls, overrides.grid)
    return draft.text(path.stem, picture=path.name), draft


def _read_when_shown(path: Path) -> "Callable[[], Image]":
    return partial(load_picture, path.absolute())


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
        walls = [Wall(tuple(wall.line), wall.kind, wall.open) for wall in table.wall]
        lamps = [Lamp(lamp.at, lamp.radius, lamp.colour) for lamp in table.lamp]
        with blaming(file, "map"):
            drawn = read_map(table.map)
            space = Space(drawn.rows, walls, lamps, table.light)
            check_marks(drawn, space, playable=playable)
        check_places(file, table, space, next(iter(drawn.find("@")), None))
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
            start=next(iter(drawn.find("@")), None),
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
            if self._overrides == _NO_OVERRIDES:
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
        path = _picture_path(self._folder, table.picture)
        if exists(path):  # noqa: PTH110
            return partial(framed, self._picture_at(path), table.picture_box, (space.width, space.height))
        if self._folder is None:
            return None
        raise self._file.error(("picture",), f"there is no file {path}. Put it back, or remove this line.")
