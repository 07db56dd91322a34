"""Every roll that a search meets, by number, and what each comes to under a given memory."""

from collections.abc import Hashable
from dataclasses import replace
from enum import IntFlag
from fractions import Fraction
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.risk import risk
from footpad.rules.core.effects import Deed, SetState
from footpad.rules.core.memory import Memory, Recollection
from footpad.rules.core.odds import SNEAK
from footpad.rules.core.situation import Situation
from footpad.sim.actions import situations
from footpad.sim.actions.situations import Encounter, Footing
from footpad.sim.foresight.hopes import Hopes
from footpad.sim.moves import STANCES
from footpad.sim.state.stage import Stage

CheckIds = NDArray[np.intp]
NO_CHECK = 0


class Concern(IntFlag):
    """Why one number may not be all there is to a roll."""

    WRITES = 1
    """Passing it can change memory."""
    WORLDLY = 2
    """Passing it can change more than memory, which the search does not follow."""
    HISTORY = 4
    """It depends on something that the search does not keep track of."""
    EMPTY_HANDED = 8
    """It is a theft that can go well without taking the loot, which the search counts as lost."""
    AIMED = 16
    """It is an action on yourself that changes a sentry. The search never names one, as `hide:2` does."""
    CHECKED = 32
    """It is an action on yourself whose stealth check stands in for the tick's. The search rolls both."""


class Ask(NamedTuple):
    """A check or an action, all but the stance and the memory.

    With nobody to mind it there is no encounter.
    """

    action: str
    sentry: int | None
    encounter: Encounter | None
    footing: Footing | None
    maybe_hidden: bool = False
    """The footing says not hidden, but the way that the player came might say otherwise."""
    alarm: int = 0
    """The rung, where there is no encounter to give it."""


class Passing(NamedTuple):
    """The ways that a roll can go well: what each writes to memory, and its chance."""

    ways: tuple[tuple[tuple[SetState, ...], Fraction], ...]
    concern: Concern

    @property
    def chance(self) -> Fraction:
        return sum((chance for _, chance in self.ways), Fraction(0))

    def covers(self, other: "Passing") -> bool:
        """Whether each thing that the other may write is at least as likely here."""
        return all(self._chance_of(changes) >= other._chance_of(changes) for changes, _ in other.ways)

    def _chance_of(self, wanted: tuple[SetState, ...]) -> Fraction:
        return sum((chance for changes, chance in self.ways if changes == wanted), Fraction(0))


class Checks:
    """Each ask has a number for each stance, in the order of `STANCES`.

    Searches on other threads share it.
    """

    def __init__(self, stage: Stage) -> None:
        self.hopes, self._rules, self._sneak = (
            Hopes.of(stage),
            stage.rules,
            stage.creature(stage.state.player),
        )
        self._asks = [Ask(SNEAK, None, None, None)]
        self._numbers: dict[Hashable, int] = {}
        self._lock = Lock()

    def __len__(self) -> int:
        return len(self._asks) * len(STANCES)

    def number(self, ask: Ask, key: Hashable = None) -> int:
        """Its number when walking. `key` may stand for the ask, where that is quicker to hash."""
        key = key or ask
        if key not in self._numbers:
            with self._lock:
                self._asks.append(ask)
                self._numbers[key] = len(self) - len(STANCES)
        return self._numbers[key]

    def ask(self, number: int) -> Ask:
        return self._asks[number // len(STANCES)]

    def situation(self, number: int, memory: Recollection) -> Situation:
        ask, stance = self.ask(number), STANCES[number % len(STANCES)]
        if ask.encounter is None or ask.footing is None:
            return situations.unminded(self._sneak, stance, memory, ask.alarm)
        footing = ask.footing._replace(stance=stance, bystander=ask.footing.bystander and stance == "walk")
        return situations.situation(ask.encounter, footing, memory)

    def passing(self, number: int, memory: Recollection) -> Passing:
        ask, situation = self.ask(number), self.situation(number, memory)
        found = self._passing(ask.action, situation)
        reads, doubt = self.hopes.reads(ask.action), False
        if ask.maybe_hidden and "hidden" in reads:
            doubt = self._passing(ask.action, replace(situation, hidden=True)) != found
        if "stance" in reads and situation.stance == "walk":
            # The search never stands still or takes a single step in the running stance. That loses nothing
            # unless the rules favour running, or remember it.
            doubt |= not found.covers(self._passing(ask.action, replace(situation, stance="run")))
        return found._replace(concern=found.concern | Concern.HISTORY) if doubt else found

    def _passing(self, action: str, situation: Situation) -> Passing:
        steals = action != SNEAK and self._rules.action(action).aim == "loot"
        ways, concern = [], Concern(0)
        for result, chance, _ in self.hopes.branches(action, self._armed(action, situation)):
            others = [effect for effect in result.effects if not isinstance(effect, SetState)]
            if chance and others not in ([], [Deed("steal")] * steals):
                concern |= Concern.WORLDLY
            if chance and steals and Deed("steal") not in others:
                concern |= Concern.EMPTY_HANDED
            elif chance:
                ways.append(
                    (tuple(effect for effect in result.effects if isinstance(effect, SetState)), chance)
                )
        if ways and action != SNEAK and not steals:
            if any(change.on in ("target", "pair") for changes, _ in ways for change in changes):
                concern |= Concern.AIMED
            if self._rules.needs_check(action, situation):
                concern |= Concern.CHECKED
        return Passing(tuple(ways), concern)

    def _armed(self, action: str, situation: Situation) -> Situation:
        refused = action != SNEAK and not self.hopes.branches(action, situation)
        return (
            self._rules.arm(action, situation)
            if refused and "weapon" in self.hopes.reads(action)
            else situation
        )


class Prices:
    """The risk of each roll, for as long as memory stays as it is."""

    def __init__(self, checks: Checks, stage: Stage) -> None:
        self._checks, self._memory, self._player = checks, stage.state.memory, stage.state.player.id
        self._stage, self._round = stage, stage.rules.world.round
        self._risks = np.zeros(1, dtype=np.int64)
        self._concerns: dict[int, Concern] = {}
        self._lock = Lock()

    def of(self, numbers: CheckIds) -> NDArray[np.int64]:
        with self._lock:
            if (more := len(self._checks) - len(self._risks)) > 0:
                self._risks = np.concatenate([self._risks, np.full(more + 300, -1)])
            risks = self._risks.take(numbers)
            if risks.size and risks.min() < 0:
                for number in np.unique(numbers[risks < 0]).tolist():
                    self._price(number)
                risks = self._risks.take(numbers)
        return risks

    def total(self, numbers: tuple[int, ...]) -> int:
        return sum(self.of(np.array(numbers)).tolist()) if numbers else 0

    def concern(self) -> Concern:
        """About any roll that has been priced."""
        with self._lock:
            return Concern(int(np.bitwise_or.reduce([0, *self._concerns.values()])))

    def _price(self, number: int) -> None:
        memory, sentry = self._memory, self._checks.ask(number).sentry
        passing = self._checks.passing(number, self._stage.recollect_from(memory, self._player, sentry))
        afterwards: set[Memory] = {
            memory.after(changes, self._player, sentry, self._round) for changes, _ in passing.ways
        }
        if concern := passing.concern | (Concern.WRITES if afterwards - {memory} else 0):
            self._concerns[number] = concern
        self._risks[number] = risk(passing.chance)
