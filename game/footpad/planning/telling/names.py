"""What a game master would call the people and places on a map."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from footpad.sim.game import Game
from footpad.space.cells import Cell, Direction, distance, toward

COMPASS: dict[Direction, str] = {
    "n": "north",
    "ne": "north-east",
    "e": "east",
    "se": "south-east",
    "s": "south",
    "sw": "south-west",
    "w": "west",
    "nw": "north-west",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NEAR = 2


class Landmark(NamedTuple):
    name: str
    preposition: str = "by"

    @property
    def place(self) -> str:
        return f"{self.preposition} {self.name}"


def counted(number: int, noun: str) -> str:
    return f"{_NUMBERS[number] if number < len(_NUMBERS) else number} {noun}{'s' * (number != 1)}"


def percent(chance: Fraction) -> str:
    """Only what is certain reads 100%."""
    return "100%" if chance == 1 else f"{min(99, max(1, round(100 * chance)))}%"


def heading(a: Cell, b: Cell) -> str:
    return COMPASS[toward(a, b)]


def person(game: Game, number: int) -> str:
    """A sentry keeps its number only if there are others of its kind. A user's name is left as it is."""
    sentries = game.level.sentries
    if not 1 <= number <= len(sentries):
        return game.name(number)
    if given := sentries[number - 1].name:
        _, *rest = given.split() or [given]
        if not (rest and rest[0].islower()) or given.lower().startswith("the "):
            return given
        return (
            f"the {given[0].lower()}{given[1:]}" if given[1:].islower() else f"the {given}"
        )  # It is a title.
    kind = sentries[number - 1].creature.name
    alone = sum(each.creature.name == kind and not each.name for each in sentries) == 1
    return f"the {kind.lower()}" if alone else f"{kind.lower()} {number}"


def door_name(game: Game, index: int) -> str:
    door = game.space.doors[index]
    return _with_neighbour(game, "the door", door.cell or min(door.handles), len(game.space.doors))


def lamp_name(game: Game, index: int) -> str:
    return _with_neighbour(game, "the lamp", game.space.lamps[index].at, len(game.space.lamps))


def landmark(game: Game, cell: Cell) -> Landmark | None:
    """The nearest thing worth naming, within a step or two."""
    return next(_landmarks(game, cell), None)


def _with_neighbour(game: Game, name: str, cell: Cell, how_many: int) -> str:
    other = next((each for each in _landmarks(game, cell) if each.name != name), None)
    return f"{name} by {other.name}" if other and how_many > 1 else name


def _landmarks(game: Game, cell: Cell) -> Iterator[Landmark]:
    """Nearest first, and none through a wall."""
    space, level, (x, y) = game.space, game.level, cell
    if space.terrain(cell) == "foliage":
        yield Landmark("the bushes", "in")
    if cell in level.crowd:
        yield Landmark("the crowd", "in")
    if space.doors_near(cell):
        yield Landmark("the door", "at")
    things = {lamp.at: Landmark("the lamp") for lamp in space.lamps}
    things |= dict.fromkeys(level.bells, Landmark("the bell"))
    things |= dict.fromkeys(level.entrances, Landmark("the archway"))
    things |= dict.fromkeys(level.exits, Landmark("the exit"))
    kinds = {
        "low-cover": Landmark("the crates", "behind"),
        "foliage": Landmark("the bushes"),
        "window": Landmark("the window"),
        "door": Landmark("the door"),
    }
    around = [(x + dx, y + dy) for dx in range(-_NEAR, _NEAR + 1) for dy in range(-_NEAR, _NEAR + 1)]
    for other in sorted(around, key=lambda other: (distance(cell, other), other not in things, other)):
        found = things.get(other) or kinds.get(space.terrain(other)) or _doorway(game, other)
        if found and (other == cell or space.cover(cell, other, -1) != "total"):
            yield found if distance(cell, other) <= 1 else found._replace(preposition="near")


def _doorway(game: Game, cell: Cell) -> Landmark | None:
    """A gap of one cell in a wall."""
    (x, y), terrain, steps = cell, game.space.terrain, game.space.steps(cell)
    for dx, dy, through in ((1, 0, ("n", "s")), (0, 1, ("e", "w"))):
        if terrain((x - dx, y - dy)) == terrain((x + dx, y + dy)) == "wall":
            beyond = [step.to for way, step in steps.items() if way in through]
            if len(beyond) == 2 and all(len(game.space.steps(each)) > 2 for each in beyond):
                return Landmark("the doorway")
    return None
