"""The levels that the user has won, and the par goals that they earned: progress.toml."""

from typing import Literal

from pydantic import Field

from footpad.sim.game import Game
from footpad.sim.setup.level import Par
from footpad.text import how_many
from footpad.ui.saved.file import SavedTable

Goal = Literal["ghost", "no_kills", "ticks"]


class Progress(SavedTable):
    won: dict[str, list[Goal]] = Field(default_factory=dict)
    """The levels that have been won, each with the par goals that any win has earned."""

    def record(self, level: str, earned: list[Goal]) -> None:
        self.won[level] = sorted({*self.won.get(level, ()), *earned})


def goals(par: Par) -> dict[Goal, str]:
    """The par goals that a level sets, each with its name for the screen."""
    names: dict[Goal, str] = {
        "ghost": "Ghost",
        "no_kills": "No kills",
        "ticks": f"{how_many(par.ticks or 0, 'tick')}",
    }
    return {goal: name for goal, name in names.items() if getattr(par, goal)}


def goals_met(game: Game) -> list[Goal]:
    """The par goals that a finished game has met. Only an escape meets any."""
    par = game.level.par
    met: dict[Goal, bool] = {
        "ghost": game.ghost,
        "no_kills": not any(sentry.dead for sentry in game.state.sentries),
        "ticks": game.ticks <= (par.ticks or 0),
    }
    return [goal for goal in goals(par) if met[goal] and game.result == "escaped"]
