"""What an export could not keep, in sentences."""

from collections.abc import Iterator

from footpad.formats.exporters.edges import loose_doors
from footpad.sim.setup.level import Level
from footpad.space.features import Lamp
from footpad.text import how_many

_ONLY_DRAWN = {"*": "foliage", "~": "noisy floor", ",": "soft floor"}


def cells_of(level: Level, character: str) -> int:
    return sum(row.count(character) for row in level.space.rows)


def lit_lamps(level: Level) -> list[Lamp]:
    """Those that do not wait for the alarm."""
    return [lamp for n, lamp in enumerate(level.space.lamps) if not level.ladder.unlit(0) >> n & 1]


def in_any_tabletop(level: Level) -> Iterator[str]:
    space = level.space
    if level.ladder.top:
        yield (
            "The format has no alarm ladder, so its guards, lamps, patrols and shut exits are left out. "
            "A PDF lists them."
        )
    if loose := loose_doors(space):
        x, y = loose[0]
        yield (
            f"A door that fills a cell becomes a thin one. With no wall at one end it stops less sight: "
            f"that is so for {how_many(len(loose), 'door')}, such as the one at {x},{y}."
        )
    if bent := [door for door in space.doors if not door.cell and len(set(door.points)) > 2]:
        yield f"Split {how_many(len(bent), 'bent door')} into straight ones."
    if kinds := [name for character, name in _ONLY_DRAWN.items() if cells_of(level, character)]:
        yield f"The format has no rules for these, so they have no effect: {', '.join(kinds)}."
