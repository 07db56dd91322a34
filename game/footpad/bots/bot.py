"""What a bot implements, and how one is found by name."""

from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, ClassVar

from footpad.errors import FootpadError, unknown
from footpad.extensions.loader import guarded, load_entry_points

if TYPE_CHECKING:
    from footpad.sim.game import Game
    from footpad.sim.moves import Move

SHIPPED = ("solver", "cautious", "assassin", "rusher", "random")

_REGISTERED: dict[str, type["Bot"]] = {}


class Bot:
    """A player for one run. A subclass that sets `name` can be chosen with `--bot`."""

    name: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            return
        if not cls.__module__.startswith("footpad."):
            if cls.name.lower() in SHIPPED:
                raise FootpadError(f"the name {cls.name!r} is taken. Give {cls.__name__} another.")
            for job in ("begin", "move"):
                if job in vars(cls):
                    setattr(cls, job, guarded(vars(cls)[job], cls.name))
        _REGISTERED[cls.name.lower()] = cls

    def __init__(self, seed: int, route: "tuple[Move, ...]" = ()) -> None:
        self.random = Random(f"bot {seed}")
        """Draw every choice from this, so that a seed always gives the same run."""
        self.route = route
        """The solver's best ghost route, if there is one."""

    def begin(self, game: "Game") -> None:
        """Called once, before the first move."""

    def move(self, game: "Game") -> "Move | str | None":
        """The next move, or None to give up. Look at the game and play on copies, but do not change it."""
        raise NotImplementedError(f"the bot {self.name} has no move()")


def bot_kind(name: str) -> type[Bot]:
    """The bot with this name, shipped or from a plug-in."""
    import_module("footpad.bots.styles")
    key = name.strip().lower()
    if key not in _REGISTERED:
        load_entry_points()
    if key not in _REGISTERED:
        raise FootpadError(unknown("bot", name, _REGISTERED))
    return _REGISTERED[key]
