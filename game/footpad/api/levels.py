"""Levels and rules, as a script holds them."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from footpad.api.notebook import table
from footpad.errors import FootpadError, unknown
from footpad.formats.level import levels
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import DEFAULT_RULESET, load_ruleset
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.game import Game
from footpad.sim.setup import level as engine

if TYPE_CHECKING:
    import numpy as np


class Rules:
    """A stealth resolver and a takedown resolver, with their parameters. Make one with `load_rules`."""

    def __init__(self, ruleset: Ruleset, overrides: Overrides) -> None:
        self._overrides = overrides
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

    def __init__(self, level: engine.Level, origin: str | None, overrides: Overrides) -> None:
        self._level, self._origin, self._overrides = level, origin, overrides
        self.name = level.name
        self.width, self.height = level.space.width, level.space.height
        self.text = level.source
        """The level file's text."""

    def render(self, cell: int = 24) -> "np.ndarray":
        """The opening position as [row, column, RGB] bytes, at `cell` pixels a cell. It needs no display."""
        from footpad.ui.pictures.stills import as_array

        return as_array(self._opening(), cell)

    def __repr__(self) -> str:
        return f"<Level {self.name!r}, {self.width}×{self.height}, {len(self._level.sentries)} sentries>"

    def _repr_png_(self) -> bytes:
        from footpad.ui.pictures.stills import as_png

        return as_png(self._opening())

    def _opening(self) -> Game:
        return Game(self._level, intruder=self._level.start is not None)


def load_rules(
    rules: str | Path = DEFAULT_RULESET,
    *,
    stealth: str | None = None,
    takedown: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> Rules:
    """A shipped ruleset or a ruleset file, with any resolver or `rules.` setting changed."""
    overrides = overrides_of(RuleOptions(rules=rules, stealth=stealth, takedown=takedown, settings=settings))
    return Rules(load_ruleset(overrides=overrides), overrides)


def load_level(level: str | Path | Level, **options: Unpack[LevelOptions]) -> Level:
    """A shipped level, a level file or an importable map. Given a Level, the same with the options on top."""
    if isinstance(level, Level):
        if not options:
            return level
        origin, overrides = level._origin, overrides_of(options, level._overrides)
        if origin is None:
            return Level(levels.level_from_text(level.text, overrides), None, overrides)
    else:
        origin, overrides = str(level), overrides_of(options)
    return Level(levels.load_level(origin, overrides, playable=False), origin, overrides)


def generate_level(
    seed: int, size: str = "small", difficulty: int = 2, rules: str = DEFAULT_RULESET
) -> Level:
    """A fresh compound (`small`, `medium` or `large`; difficulty 1 to 5), proved to have a ghost route."""
    from footpad.generate.generator import generate

    return Level(generate(seed, size, difficulty, rules).level, None, Overrides())


def overrides_of(options: LevelOptions | RuleOptions, under: Overrides | None = None) -> Overrides:
    for key in options.keys() - LevelOptions.__annotations__.keys():
        raise FootpadError(unknown("option", key, LevelOptions.__annotations__))
    base, rules = under or Overrides(), options.get("rules")
    if isinstance(rules, Rules):
        given = rules._overrides
        base = replace(given, settings=(*base.settings, *given.settings), brain=base.brain)
    elif rules is not None:
        base = replace(base, rules=str(rules))
    settings = (f"{key}={typed(value)}" for key, value in (options.get("settings") or {}).items())
    brain = options.get("brain")
    return replace(
        base,
        stealth=options.get("stealth") or base.stealth,
        takedown=options.get("takedown") or base.takedown,
        settings=(*base.settings, *settings),
        brain=brain if isinstance(brain, str) else base.brain,
    )


def typed(value: object) -> str:
    """As it would be typed after `--set`. A numpy number has `item`."""
    return json.dumps(
        value, ensure_ascii=False, default=lambda other: getattr(other, "item", other.__str__)()
    )
