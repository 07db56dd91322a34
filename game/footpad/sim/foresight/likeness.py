"""Which things that a member may remember are as good as each other, on one route.

Four Stealth totals that stand are ten thousand states, though all that matters is which sentries each beats.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from footpad.rules.core.effects import SetState
from footpad.rules.core.memory import Memory, Notes, rewritten
from footpad.rules.core.odds import SNEAK
from footpad.rules.core.situation import Situation
from footpad.sim.foresight.hopes import Hopes, apart_from_memory
from footpad.sim.game import Game
from footpad.sim.state.chance import Occasion

_MOST_STATES = 100

Roll = tuple[str, Situation]
"""An action's name, or none for a check, and its situation with the attacker's memory left out."""


class Unforeseen(Exception):
    """The route makes a roll that the likeness was not worked out for."""


class Likeness:
    """The base takes nothing for alike, and so is always right."""

    def key(self, member: int, situation: Situation, changes: Sequence[SetState]) -> Hashable:
        """Equal for two things that a roll may write on the member, if no later roll can tell them apart."""
        return tuple(changes)

    def expect(self, occasion: Occasion) -> None:
        """Raises Unforeseen if the keys do not hold for this roll."""


class Rough(Likeness):
    """Right for the chance of one check, and for finding which rolls a route makes."""

    def key(self, member: int, situation: Situation, changes: Sequence[SetState]) -> Hashable:
        return None


EXACT, ROUGH = Likeness(), Rough()


def _rolls(occasion: Occasion) -> list[tuple[int, Roll]]:
    if occasion.situation is None:
        raise Unforeseen
    made = occasion.party or [(occasion.who, occasion.situation)]
    return [(member, (occasion.action, _remembering(situation, ()))) for member, situation in made]


def _remembering(situation: Situation, notes: Notes) -> Situation:
    return replace(situation, memory=situation.memory._replace(attacker=notes))


class OnRoute(Likeness):
    """For rules that write only on whoever rolls. Raises Unforeseen for any others."""

    def __init__(self, game: Game, occasions: Iterable[Occasion]) -> None:
        self._rolls: dict[int, dict[Roll, None]] = {}
        for member, roll in (each for occasion in occasions for each in _rolls(occasion)):
            self._rolls.setdefault(member, {})[roll] = None
        if game.rules.reads_everyone or any(entry.ticks for entry in game.state.memory):
            raise Unforeseen
        self._classes = {member: _classes(game, member, list(rolls)) for member, rolls in self._rolls.items()}

    def key(self, member: int, situation: Situation, changes: Sequence[SetState]) -> Hashable:
        return self._classes[member][rewritten(situation.memory.attacker, "attacker", changes)]

    def classes(self, memory: Memory) -> Hashable:
        """Equal for two memories that no roll of the route can tell apart."""
        return tuple(classes[memory.notes((member,))] for member, classes in self._classes.items())

    def expect(self, occasion: Occasion) -> None:
        if any(roll not in self._rolls.get(member, ()) for member, roll in _rolls(occasion)):
            raise Unforeseen


def _classes(game: Game, member: int, rolls: Sequence[Roll]) -> dict[Notes, int]:
    """Split the member's memories until each roll treats all those of a class alike."""
    fates: dict[Notes, list[list[tuple[Hashable, Notes, Fraction]]]] = {}
    waiting = [game.state.memory.notes((member,))]
    while waiting:
        if (notes := waiting.pop()) not in fates:
            fates[notes] = [
                _fate(game, action, _remembering(situation, notes)) for action, situation in rolls
            ]
            waiting += [after for fate in fates[notes] for _, after, _ in fate]
        if len(fates) > _MOST_STATES:
            raise Unforeseen
    classes = dict.fromkeys(fates, 0)
    while True:
        names: dict[Hashable, int] = {}
        finer = {
            notes: names.setdefault((classes[notes], *[_spread(fate, classes) for fate in each]), len(names))
            for notes, each in fates.items()
        }
        if len(names) == len(set(classes.values())):
            return finer
        classes = finer


def _fate(game: Game, action: str, situation: Situation) -> list[tuple[Hashable, Notes, Fraction]]:
    """Each way that a roll can go: what it does besides writing, what it leaves written, and its chance."""
    found = list[tuple[Hashable, Notes, Fraction]]()
    for branch in Hopes.of(game).every_way(action or SNEAK, situation):
        rest, changes = apart_from_memory(branch)
        if any(change.on != "attacker" or change.rounds is not None for change in changes):
            raise Unforeseen
        found.append((rest, rewritten(situation.memory.attacker, "attacker", changes), branch.chance))
    return found


def _spread(fate: Sequence[tuple[Hashable, Notes, Fraction]], classes: dict[Notes, int]) -> Hashable:
    chances: dict[Hashable, Fraction] = {}
    for what, after, chance in fate:
        chances[what, classes[after]] = chances.get((what, classes[after]), 0) + chance
    return frozenset(chances.items())
