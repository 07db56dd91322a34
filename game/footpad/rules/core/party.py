"""One stealth check for a whole party, under any resolver."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from footpad.rules.core.effects import Effect, SetState
from footpad.rules.core.resolver import UNNOTICED, Result
from footpad.rules.core.situation import Situation
from footpad.rules.core.world import PartyMode

ONE_CHECK: tuple[PartyMode, ...] = ("all", "half", "best", "worst")


class PartyResult(NamedTuple):
    """Members are given by their place among the situations."""

    outcome: str
    blamed: int | None
    """The first who failed, if the check did."""
    passes: int
    remembered: tuple[tuple[int, SetState], ...]
    """What each roll wrote, whether it passed or not."""
    effects: tuple[Effect, ...]
    """The rest: those of the blamed roll, or else of the rolls that passed."""


def is_own(change: SetState) -> bool:
    """Whether a write is on the member who rolled, so that the next to roll cannot read it."""
    return change.on in ("attacker", "pair")


def party_sneak(
    mode: PartyMode,
    situations: Sequence[Situation],
    roll: Callable[[int, Situation], Result],
    chance: Callable[[int], Fraction],
) -> PartyResult:
    """`roll` makes one member's check, and `chance` gives its odds. Each sees what the last one wrote."""
    places = list(range(len(situations)))
    if mode in ("best", "worst"):
        places = [(max if mode == "best" else min)(places, key=chance)]
    results: dict[int, Result] = {}
    remembered: list[tuple[int, SetState]] = []
    for place in places:
        shared = [change for _, change in remembered if not is_own(change)]
        results[place] = roll(place, situations[place].after(shared) if shared else situations[place])
        remembered += [(place, each) for each in results[place].effects if isinstance(each, SetState)]
    passed = [place for place in places if results[place].outcome == UNNOTICED]
    enough = 2 * len(passed) >= len(places) if mode == "half" else len(passed) == len(places)
    blamed = None if enough else next(place for place in places if place not in passed)
    kept = (each for place in (passed if blamed is None else [blamed]) for each in results[place].effects)
    return PartyResult(
        UNNOTICED if blamed is None else results[blamed].outcome,
        blamed,
        len(passed),
        tuple(remembered),
        tuple(each for each in kept if not isinstance(each, SetState)),
    )
