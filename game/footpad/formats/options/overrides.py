"""What the command line changes about a level or ruleset as it is loaded."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from footpad import limits
from footpad.errors import FootpadError

if TYPE_CHECKING:
    from footpad.rules.core.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class GridChoice:
    """What the user says of a plain picture's grid: a count of cells, or their size and offset in pixels."""

    cells: tuple[int, int] | None = None
    size: float | None = None
    offset: tuple[float, float] | None = None
    may_guess: bool = False
    """Whether any grid will do where none is found, as in the editor, where it is then dragged into place."""

    def __post_init__(self) -> None:
        if self.cells and (self.size is not None or self.offset):
            raise FootpadError("a count of cells fills the picture, so it takes no size of cell or offset.")
        if self.cells and min(self.cells) < 1:
            raise FootpadError("a map needs at least one cell each way.")
        if self.size is not None and not 1 <= self.size <= limits.COORDINATE:
            raise FootpadError(f"a cell should be from 1 to {limits.COORDINATE:,} pixels, not {self.size:g}.")
        if not all(abs(pixels) <= limits.COORDINATE for pixels in self.offset or ()):
            raise FootpadError(f"an offset should be within {limits.COORDINATE:,} pixels.")

    @property
    def is_given(self) -> bool:
        return bool(self.cells or self.size or self.offset)


NO_GRID = GridChoice()


@dataclass(frozen=True, slots=True)
class Overrides:
    """`--rules`, `--stealth`, `--takedown`, each `--set KEY=VALUE`, `--brain` and `--walls`, as typed."""

    rules: str | None = None
    stealth: str | None = None
    takedown: str | None = None
    settings: tuple[str, ...] = ()
    brain: str | None = None
    walls: tuple[str, ...] = ()
    ruleset: "Ruleset | None" = None
    """Rules that are loaded already, in place of `rules`."""
    grid: GridChoice = NO_GRID


NO_OVERRIDES = Overrides()
