"""What an export could not keep, in sentences."""

from collections.abc import Iterator, Sized

from footpad.formats.exporters.edges import loose_doors
from footpad.sim.setup.level import Level

_ONLY_DRAWN = {"*": "foliage", "~": "noisy floor", ",": "soft floor"}


def counted(things: Sized | int, singular: str, plural: str = "") -> str:
    count = things if isinstance(things, int) else len(things)
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def cells_of(level: Level, character: str) -> int:
    return sum(row.count(character) for row in level.space.rows)


def in_any_tabletop(level: Level) -> Iterator[str]:
    space = level.space
    if loose := loose_doors(space):
        x, y = loose[0]
        yield (
            f"A door that fills a cell becomes a thin one. With no wall at one end it stops less sight: "
            f"that is so for {counted(loose, 'door')}, such as the one at {x},{y}."
        )
    if bent := [door for door in space.doors if not door.cell and len(set(door.points)) > 2]:
        yield f"Doors must be straight. Each stretch of {counted(bent, 'bent door')} is a door of its own."
    if kinds := [name for character, name in _ONLY_DRAWN.items() if cells_of(level, character)]:
        yield f"The format has no rules for these, so they have no effect: {', '.join(kinds)}."
