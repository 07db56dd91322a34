"""Levels and rules, as a script holds them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from footpad.api import arguments
from footpad.api.notebook import table
from footpad.errors import FootpadError, unknown
from footpad.formats.files.inputs import tracking_inputs
from footpad.formats.importers.by_suffix import is_picture
from footpad.formats.level import levels
from footpad.formats.level.overriding import overridden
from footpad.formats.options.overrides import GridChoice, Overrides
from footpad.formats.ruleset.rulesets import DEFAULT_RULESET, load_ruleset
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.game import Game
from footpad.sim.setup import level as engine

if TYPE_CHECKING:
    import numpy as np


class Rules:
    """A stealth resolver and a takedown resolver, with their parameters. Make one with `load_rules`."""

    def __init__(self, ruleset: Ruleset, overrides: Overrides, inputs: Iterable[Path]) -> None:
        self._ruleset, self._inputs = ruleset, frozenset(inputs)
        self._overrides = replace(overrides, rules=None, ruleset=None)
        self.name = ruleset.name
        self.stealth = ruleset.stealth.name
        self.takedown = ruleset.takedown.name
        self.actions = tuple(action.name for action in ruleset.actions)

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}: {self.stealth} with {self.takedown}>"

    def _repr_html_(self) -> str:
        return table(
            self.name,
            ("stealth", "takedown", "actions"),
            [(self.stealth, self.takedown, ", ".join(self.actions))],
        )


class RuleOptions(TypedDict, total=False):
    """What the command line's options of the same names do."""

    rules: str | Path | Rules | None
    stealth: str | None
    takedown: str | None
    settings: Mapping[str, object] | None
    """As `--set`, such as `{"target.srd5.hp": 20}`."""


class LevelOptions(RuleOptions, total=False):
    brain: str | None


class Level:
    """A map with its cast and rules. It never changes. Make one with `load_level` or `generate_level`."""

    def __init__(self, level: engine.Level, overrides: Overrides, inputs: Iterable[Path]) -> None:
        self._level, self._inputs = level, frozenset(inputs)
        # These still apply if other rules are chosen later. The rules themselves are in the level.
        self._overrides = replace(overrides, rules=None, ruleset=None)
        self.name = level.name
        self.width, self.height = level.space.width, level.space.height
        self.text = level.source
        """The level file's text."""
        self.notes = level.notes
        """What an import left out or guessed."""

    def render(self, cell: int = 24) -> "np.ndarray":
        """The opening position as [row, column, RGB] bytes, at `cell` pixels a cell. It needs no display."""
        from footpad.ui.pictures.stills import as_array

        return as_array(self._opening(), arguments.rounded_down("cell", cell))

    def __repr__(self) -> str:
        return f"<Level {self.name!r}, {self.width}×{self.height}, {len(self._level.sentries)} sentries>"

    def _repr_png_(self) -> bytes:
        from footpad.ui.pictures.stills import as_png

        return as_png(self._opening())

    def _opening(self) -> Game:
        return Game(self._level, intruder=self._level.start is not None)


def load_rules(
    rules: str | Path | Rules = DEFAULT_RULESET,
    *,
    stealth: str | None = None,
    takedown: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> Rules:
    """A shipped ruleset or a ruleset file, with any resolver or `rules.` setting changed."""
    overrides = overrides_of(RuleOptions(rules=rules, stealth=stealth, takedown=takedown, settings=settings))
    with tracking_inputs(_inputs_of(rules)) as inputs:
        return Rules(load_ruleset(overrides=overrides), overrides, inputs)


def load_level(
    level: str | Path | Level,
    *,
    cells: tuple[int, int] | None = None,
    pixels_per_cell: float | None = None,
    offset: tuple[float, float] | None = None,
    **options: Unpack[LevelOptions],
) -> Level:
    """A shipped level, a level file or an importable map. Given a Level, the same with the options on top.

    `cells`, or `pixels_per_cell` and `offset`, give a plain picture its grid.
    """
    grid = GridChoice(
        arguments.pair("cells", cells, arguments.whole),
        None if pixels_per_cell is None else arguments.number("pixels_per_cell", pixels_per_cell),
        arguments.pair("offset", offset, arguments.number),
    )
    if grid.is_given and (isinstance(level, Level) or not is_picture(Path(arguments.path("level", level)))):
        raise FootpadError("cells, pixels_per_cell and offset are only for a plain picture.")
    if isinstance(level, Level) and not options:
        return level
    with tracking_inputs(_inputs_of(level, options.get("rules"))) as inputs:
        if isinstance(level, Level):
            overrides = overrides_of(options, level._overrides)
            return Level(overridden(level._level, overrides), overrides, inputs)
        name, overrides = arguments.path("level", level, "a name, a path or a Level"), overrides_of(options)
        return Level(
            levels.load_level(name, replace(overrides, grid=grid), playable=False), overrides, inputs
        )


def load_levels(name: str, sources: object, **options: Unpack[LevelOptions]) -> list[Level]:
    """One level, or each of a list of them. `name` is the argument's, for messages."""
    one = isinstance(sources, Level | str | PathLike)
    listed: list[Any] = [sources] if one else arguments.items(name, sources, "a level, or a list of levels")
    return [load_level(source, **options) for source in listed]


def generate_level(
    seed: int = 0, size: str = "small", difficulty: int = 2, rules: str | Path | Rules = DEFAULT_RULESET
) -> Level:
    """A fresh compound (`small`, `medium` or `large`; difficulty 1 to 5), proved to have a ghost route."""
    from footpad.generate.generator import HARDEST, generate

    seed, size = arguments.whole("seed", seed), arguments.text("size", size)
    difficulty = arguments.whole("difficulty", difficulty, 1, HARDEST)
    overrides = overrides_of(RuleOptions(rules=rules))
    with tracking_inputs(_inputs_of(rules)) as inputs:
        named = overrides.ruleset or overrides.rules or DEFAULT_RULESET
        return Level(generate(seed, size, difficulty, named, overrides.settings).level, overrides, inputs)


def overrides_of(options: LevelOptions | RuleOptions, under: Overrides | None = None) -> Overrides:
    """Check the options, and put them on top of those that a level has already."""
    for key in options.keys() - LevelOptions.__annotations__.keys():
        raise FootpadError(unknown("option", key, LevelOptions.__annotations__))
    base, rules = under or Overrides(), options.get("rules")
    if isinstance(rules, Rules):
        given = rules._overrides
        settings = (*base.settings, *given.settings)
        base = replace(given, ruleset=rules._ruleset, settings=settings, brain=base.brain)
    elif rules is not None:
        base = replace(base, rules=arguments.path("rules", rules, "a name, a path or Rules"))

    def name(key: str, otherwise: str | None) -> str | None:
        value = options.get(key)
        return arguments.text(key, value) if arguments.given(value) else otherwise

    changes = arguments.entries("settings", options.get("settings"), '{"target.osr.hp": 28}')
    return replace(
        base,
        stealth=name("stealth", base.stealth),
        takedown=name("takedown", base.takedown),
        settings=(*base.settings, *(f"{key}={arguments.typed(key, each)}" for key, each in changes.items())),
        brain=name("brain", base.brain),
    )


def _inputs_of(*sources: object) -> list[Path]:
    return [file for source in sources if isinstance(source, Level | Rules) for file in source._inputs]
