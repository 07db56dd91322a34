"""What a bot implements, and how one is found by name."""

from random import Random
from typing import TYPE_CHECKING, ClassVar

from footpad.extensions.registry import Registry, guard_methods

if TYPE_CHECKING:
    from footpad.sim.game import Game
    from footpad.sim.moves import Move

SHIPPED = ("solver", "cautious", "assassin", "rusher", "random")

MOST_IDLE_MOVES = 1000
"""That take no time, in a row, after which a bot is stuck."""
BOTS: Registry["Bot"] = Registry("bot", reserved=SHIPPED)
BOTS.ship(dict.fromkeys(SHIPPED, "footpad.bots.styles") | {"solver": "footpad.bots.solver"})
BOTS.ship({"watchful": "footpad.bots.watchful.bot"})  # Not reserved: older plug-ins may have the name.


class Bot:
    """A player for one run. A subclass that sets `name` can be chosen with `--bot`."""

    name: ClassVar[str]
    needs_route: ClassVar[bool] = True
    """Set it to False if `route` is never read, and a playtest starts without waiting for the solver."""
    slowness: ClassVar[int] = 1
    """How many times the usual limit of ticks it is given."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            BOTS.add(cls.name, cls)
        guard_methods(cls, vars(cls).get("name", cls.__name__), ("__init__", "begin", "move"))

    def __init__(self, seed: int, route: "tuple[Move, ...]" = ()) -> None:
        self.random = Random(f"bot {seed}")
        """Draw every choice from this, so that a seed always gives the same run."""
        self.route = route
        """The solver's best route for the playtest's goal, if there is one."""

    def begin(self, game: "Game") -> None:
        """Called once, before the first move."""

    def move(self, game: "Game") -> "Move | str | None":
        """The next move, or None to give up. Look at the game and play on copies, but do not change it."""
        raise NotImplementedError(f"the bot {self.name} has no move()")


def bot_kind(name: str) -> type[Bot]:
    """The bot with this name, shipped or from a plug-in."""
    return BOTS.find(name)
