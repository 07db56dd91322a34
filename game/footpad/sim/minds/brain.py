"""What a sentry's mind implements. It is told percepts and answers with intents."""

from collections import deque
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from footpad.extensions.registry import Registry, guard_methods
from footpad.rules.core.parameters import Parameters
from footpad.rules.core.situation import Mood
from footpad.sim.minds.intents import Intent
from footpad.sim.minds.percepts import Percept
from footpad.sim.minds.senses import Senses
from footpad.space.cells import Cell

BRAINS: Registry["Brain"] = Registry("brain")
_JOBS = (
    "begin",
    "notice",
    "act",
    "patrol",
    "begin_search",
    "search",
    "plan",
    "heat",
    "take_new_route",
    "close_way_out",
)
_MUTABLE = frozenset({list, dict, set, deque, np.ndarray})


class Brain:
    """One sentry's mind. A subclass that sets `name` can be chosen in levels and with `--brain`."""

    name: ClassVar[str]
    sneaks: ClassVar[bool] = False
    """It creeps up on the player, who therefore sees only what the character sees."""
    follows_route: ClassVar[bool] = False
    """Left in peace, it keeps to the route in the level file."""

    class Settings(Parameters):
        """The brain's parameters. Subclass it to add some."""

    mood: Mood = "calm"
    """The rules read this. A fight lasts while anyone is hunting."""
    mode: str = "Idle"
    reason: str = ""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            BRAINS.add(cls.name, cls)
        guard_methods(cls, vars(cls).get("name", cls.__name__), ("__init__", "phase", "copy", *_JOBS))

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def begin(self, senses: Senses) -> None:
        """Called once, before the first tick."""

    def notice(self, percept: Percept, senses: Senses) -> None:
        """Called at the moment that the sentry perceives something."""

    def act(self, senses: Senses) -> Intent:
        """Choose what to do with this tick."""
        raise NotImplementedError(f"the brain {self.name} has no act()")

    def take_new_route(self) -> None:
        """Called when the alarm ladder changes `senses.beat` or `senses.sleeps`."""

    def close_way_out(self, way_out: Cell, senses: Senses) -> None:
        """Called, under an alarm ladder, on the nearest free sentry to an exit when a chase begins."""

    def plan(self) -> tuple[Cell, ...]:
        """The cells that it means to walk, for the window to draw."""
        return ()

    def heat(self, tick: int) -> Mapping[Cell, float]:
        """Its belief or staleness map, from 0 to 1, for the window to draw."""
        return {}

    def phase(self, tick: int) -> Hashable | None:
        """All that decides what it does if left in peace, or None. The solver sees patrols repeat by it."""
        return None

    def copy(self) -> Self:
        """Copy lists, dicts, sets and arrays one level deep. Override it if you nest them."""
        twin = object.__new__(type(self))
        twin.__dict__ = {key: v.copy() if type(v) in _MUTABLE else v for key, v in vars(self).items()}
        return twin


@dataclass(frozen=True, slots=True)
class BrainSpec:
    """A kind of brain with its settings, from which each game makes a fresh one."""

    name: str
    kind: type[Brain]
    settings: Brain.Settings
