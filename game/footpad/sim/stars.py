"""A level's par goals, which the window shows as stars."""

from typing import Literal, get_args

from footpad.sim.game import Game
from footpad.sim.setup.level import Par

Star = Literal["ghost", "quiet", "no_kills", "all_loot", "ticks"]


def stars_set(par: Par) -> list[Star]:
    return [star for star in get_args(Star) if getattr(par, star)]


def stars_earned(game: Game) -> list[Star]:
    """Only an escape earns any."""
    par = game.level.par
    met: dict[Star, bool] = {
        "ghost": game.ghost,
        "quiet": game.quiet,
        "no_kills": not any(sentry.dead for sentry in game.state.sentries),
        "all_loot": not game.optional_left,
        "ticks": game.ticks <= (par.ticks or 0),
    }
    return [star for star in stars_set(par) if met[star] and game.result == "escaped"]
