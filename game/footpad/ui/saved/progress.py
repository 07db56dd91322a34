"""The levels that the user has won, and the stars that they earned: progress.toml."""

from pydantic import Field

from footpad.sim.setup.level import Par
from footpad.sim.stars import Star, stars_set
from footpad.text import how_many
from footpad.ui.saved.file import SavedTable

_ASKS: dict[Star, str] = {
    "ghost": "fail no check, and disturb or touch nobody",
    "quiet": "nobody spots you, no bell rings and no fight begins",
    "all_loot": "take the optional loot too",
}


class Progress(SavedTable):
    won: dict[str, list[Star]] = Field(default_factory=dict)
    """The levels that the player has won unassisted, each with the stars that any such win has earned."""
    assisted: dict[str, list[Star]] = Field(default_factory=dict, exclude_if=lambda levels: not levels)
    """The same, for wins that walked the planner's route."""

    def record(self, level: str, earned: list[Star], assisted: bool) -> None:
        wins = self.assisted if assisted else self.won
        wins[level] = sorted({*wins.get(level, ()), *earned})

    def has_won(self, level: str) -> bool:
        return level in self.won or level in self.assisted


def goals(par: Par) -> dict[Star, str]:
    """The stars that a level sets, each with its name for the screen."""
    names: dict[Star, str] = {
        "ghost": "Ghost",
        "quiet": "Quiet",
        "no_kills": "No kills",
        "all_loot": "All loot",
        "ticks": f"Within {how_many(par.ticks or 0, 'tick')}",
    }
    return {star: names[star] for star in stars_set(par)}


def goals_explained(par: Par) -> dict[Star, str]:
    """The same, each as a sentence that says what it asks, unless its name does."""
    return {
        star: f"{name}: {_ASKS[star]}." if star in _ASKS else f"{name}." for star, name in goals(par).items()
    }


def about_stars(par: Par) -> str:
    """Empty for a level that sets none."""
    lines = [f"• {text}" for text in goals_explained(par).values()]
    return "\n".join(
        ["Win a star for each of these:" if lines[1:] else "Win a star for this:", *lines]
    ) * bool(lines)
