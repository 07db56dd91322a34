"""The levels that the user has won, and the par goals that they earned: progress.toml."""

from pydantic import Field

from footpad.sim.setup.level import Par
from footpad.sim.stars import Star, stars_set
from footpad.text import how_many
from footpad.ui.saved.file import SavedTable


class Progress(SavedTable):
    won: dict[str, list[Star]] = Field(default_factory=dict)
    """The levels that have been won, each with the par goals that any win has earned."""

    def record(self, level: str, earned: list[Star]) -> None:
        self.won[level] = sorted({*self.won.get(level, ()), *earned})


def goals(par: Par) -> dict[Star, str]:
    """The stars that a level sets, each with its name for the screen."""
    names: dict[Star, str] = {
        "ghost": "Ghost",
        "quiet": "Quiet",
        "no_kills": "No kills",
        "all_loot": "All loot",
        "ticks": how_many(par.ticks or 0, "tick"),
    }
    return {star: names[star] for star in stars_set(par)}
