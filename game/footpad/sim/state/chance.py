"""Where the engine's chance comes from. Whatever the source, a rule's result keeps its effects."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeVar

from footpad.dice.dice import Dice
from footpad.dice.record import Roll
from footpad.dice.seeded import SeededDice
from footpad.rules.core.party import PartyResult
from footpad.rules.core.situation import Situation
from footpad.sim.state.state import State

T = TypeVar("T")


class Occasion(NamedTuple):
    """Why dice are rolled: by whom, on whom, and for a check or an action, in what situation."""

    kind: Literal["check", "party", "action", "duration", "round", "noticed", "combat"]
    who: int
    target: int | None = None
    situation: Situation | None = None
    action: str = ""
    answers: Sequence[bool] | None = None
    party: tuple[tuple[int, Situation], ...] = ()
    """For a party's one check: each member's number and situation."""


class Chance:
    """Seeded dice, which play the game. Previews put a subclass in its place."""

    __slots__ = ("forced", "seed")

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.forced: Sequence[int] = ()
        """Faces for the next dice to show."""

    def settle(self, rule: Callable[[Dice], T], occasion: Occasion, state: State) -> tuple[T, Sequence[Roll]]:
        """What the rule returns, and the rolls to show."""
        dice = SeededDice(self.seed, state.drawn, forced=self.forced, answers=occasion.answers)
        result = rule(dice)
        state.drawn, self.forced = dice.drawn, tuple(dice.forced)
        return result, dice.rolls

    def settle_party(self, roll: Callable[[], PartyResult], occasion: Occasion, state: State) -> PartyResult:
        """`roll` makes the members' checks one by one, through `settle`."""
        return roll()
