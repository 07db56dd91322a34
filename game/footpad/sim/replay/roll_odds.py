"""The odds that stood before each roll of a played move. A replay stores only how the dice fell."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypeVar, cast

from footpad.dice.dice import Dice
from footpad.dice.record import Roll
from footpad.errors import FootpadError
from footpad.rules.core.odds import odds_of
from footpad.rules.core.resolver import Result
from footpad.sim.actions.attempts import Decision
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.chance import Chance, Occasion
from footpad.sim.state.state import State

T = TypeVar("T")


class RollOdds(NamedTuple):
    roll: Roll
    """The first that was made for a check or an action."""
    who: int
    outcomes: dict[str, Fraction]
    """The chance of each, likeliest first."""


class _Noting(Chance):
    def __init__(self, seed: int, known: dict[Hashable, dict[str, Fraction]]) -> None:
        super().__init__(seed)
        self.noted, self._known = list[RollOdds](), known

    def settle(self, rule: Callable[[Dice], T], occasion: Occasion, state: State) -> tuple[T, Sequence[Roll]]:
        result, rolls = super().settle(rule, occasion, state)
        if isinstance(result, Result) and (first := next((roll for roll in rolls if roll.faces), None)):
            situation = occasion.situation
            key = occasion.kind, occasion.action, situation, situation and repr(situation.choices)
            with suppress(FootpadError):  # A rule may have too many branches to count.
                if situation is None or key not in self._known:
                    self._known[key] = odds_of(cast(Callable[[Dice], Result], rule)).outcomes
                self.noted.append(RollOdds(first, occasion.who, self._known[key]))
        return result, rolls


def roll_odds(before: Game, move: Move, known: dict[Hashable, dict[str, Fraction]]) -> list[RollOdds]:
    """Play the move again on a copy, to ask the rules. `known` is a cache for one ruleset."""
    twin = before.copy()
    twin.chance = noting = _Noting(before.seed, known)
    with suppress(FootpadError, Decision):
        twin.play(replace(move, answers=move.answers or None))
    return noting.noted
