"""What each difficulty puts in a compound. `benchmarks/heists.py` checks their order."""

from typing import NamedTuple


class Difficulty(NamedTuple):
    patrols: int
    more_patrols: int
    """For every twelve rooms."""
    cast: tuple[str, ...]
    lantern: float
    """A lantern shows its bearer from afar, so a sneak who watches is never ambushed."""
    loot: int
    yard_lamps: int
    floors: str
    """Each room draws one."""


DIFFICULTIES = {
    1: Difficulty(1, 2, ("guard",), 1, 1, 2, "..,"),
    2: Difficulty(2, 2, ("guard",), 1, 1, 2, "..,"),
    3: Difficulty(3, 3, ("guard",), 1, 1, 3, "...,,~"),
    4: Difficulty(3, 4, ("guard", "guard", "veteran"), 1.5, 2, 4, "...,,~"),
    5: Difficulty(4, 5, ("guard", "guard", "veteran", "captain"), 1.5, 2, 5, "...,,~"),
}
