"""Plays the blind walk past a few sentries with every roll passed, and notes the rolls that it takes."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from footpad.dice.dice import Dice
from footpad.dice.record import Roll
from footpad.rules.core.effects import Deed
from footpad.rules.core.party import PartyResult
from footpad.rules.core.resolver import UNNOTICED, Result
from footpad.rules.core.situation import Situation
from footpad.sim.events import Checked, Event
from footpad.sim.game import Game
from footpad.sim.state.chance import Chance, Occasion
from footpad.sim.state.state import State
from footpad.studies.assessments.blind.reach import Touch
from footpad.studies.assessments.blind.walker import Slip, Walker

T = TypeVar("T")

THEFT = Deed("steal")
LAST = 1 << 20
"""The turn of what comes after every roll of its tick."""


class NotSeparable(Exception):
    """The walk cannot be worked out a few sentries at a time."""


class Test(NamedTuple):
    """A roll that must be passed, with memory left blank. Numbers are those of the whole level."""

    action: str
    """Empty for a stealth check."""
    sentry: int | None
    rollers: tuple[tuple[int, Situation], ...]
    together: bool
    """It is a party's one check."""


class Hazard(NamedTuple):
    """Something that may end a ghost run. They sort in the order that the engine comes to them."""

    tick: int
    """Counted from setting off."""
    turn: int
    sentry: int
    test: int | None
    """Its place among the tests. With None, there is no getting past."""
    slip: Slip


Trace = tuple[Hazard, ...]


def is_open(trace: Trace) -> bool:
    """Whether good rolls would get the sneak by."""
    return not trace or trace[-1].test is not None


class Stride(NamedTuple):
    """One move of a walk."""

    ticks: int
    """Those gone before it."""
    until: int
    before: State
    walker: Walker
    touch: Touch
    pace: Hashable
    """What came of it for the party, or None if it was noticed."""


class _Passing(Chance):
    """Passes every roll of the party's, and writes nothing in memory."""

    __slots__ = ("_game", "noted")

    def __init__(self, game: Game) -> None:
        super().__init__(game.seed)
        self._game = game
        self.noted: list[tuple[int, int, Occasion]] = []

    def settle(self, rule: Callable[[Dice], T], occasion: Occasion, state: State) -> tuple[T, Sequence[Roll]]:
        if occasion.kind == "round":
            return cast(T, ()), ()
        if not state.ghost:
            return super().settle(rule, occasion, state)
        if occasion.situation is None or not state.actors.everyone[occasion.who].is_member:
            raise NotSeparable
        self._note(occasion, state)
        if occasion.action:
            return cast(T, Result(self._game.rules.action(occasion.action).good[0], (THEFT,))), ()
        return cast(T, Result(UNNOTICED)), ()

    def settle_party(self, roll: Callable[[], PartyResult], occasion: Occasion, state: State) -> PartyResult:
        if state.ghost:
            self._note(occasion, state)
        return PartyResult(UNNOTICED, None, len(occasion.party), (), ())

    def _note(self, occasion: Occasion, state: State) -> None:
        """An action comes first. Then each member in turn is watched, or else the party at once."""
        in_line = [member.id for member in state.actors.subjects].index(occasion.who)
        self.noted.append((state.tick, -1 if occasion.action else 0 if occasion.party else in_line, occasion))


class Walk:
    """A walk in a game that has only some of the level's sentries."""

    def __init__(self, game: Game, walker: Walker, numbers: Sequence[int], ticks: int) -> None:
        """`numbers` has each actor's number on the whole level, and `ticks` have gone since setting off."""
        self.game, self.walker, self._numbers, self._began = game, walker, numbers, game.ticks - ticks
        game.chance = self._passing = _Passing(game)
        self.tests: list[tuple[int, int, Test, Slip]] = []
        """Each with its tick and turn, and what it would be to fail it."""
        self.slip: Slip | None = None
        if not game.state.ghost:
            walker.bumped = True
            self._end(game.events)

    @property
    def ticks(self) -> int:
        return self.game.ticks - self._began

    @property
    def is_over(self) -> bool:
        return self.slip is not None or self.game.result != "playing"

    def stride(self) -> tuple[list[Event], Hashable]:
        """Make one move. Returns its events, and what came of it for the party."""
        game, state, noted = self.game, self.game.state, self._passing.noted
        events = self.walker.play(game)
        if self._may_roll and (state.drawn or any(each.drawn for each in state.sentries)) and state.ghost:
            raise NotSeparable
        if state.world.alarm.rung and state.ghost:
            raise NotSeparable  # Time has changed the patrols that the squads were drawn from.
        robbed = self._take_tests(events or []) if noted else ()
        if events is None or not state.ghost:
            self._end(events or [])
            return events or [], None
        places = tuple([each.at for each in (state.player, *state.allies)])
        return events, (self.ticks, places, state.world.ajar, state.world.taken, state.world.strained, robbed)

    @cached_property
    def _may_roll(self) -> bool:
        return not all(sentry.brain.follows_route for sentry in self.game.state.sentries)

    def _take_tests(self, events: list[Event]) -> tuple[int | None, ...]:
        """Returns whom each theft was rolled against."""
        numbers, step, first = self._numbers, self.walker.step, len(self.tests)
        cells = {(e.tick, e.who, e.watcher): e.at for e in events if type(e) is Checked}
        for tick, turn, (kind, who, target, situation, action, _, party) in self._passing.noted:
            assert situation is not None
            sentry = None if target is None else numbers[target]
            rollers = tuple((numbers[member], each) for member, each in party or [(who, situation)])
            at = cells.get((tick, who, target or 0), self.walker.path.cells[step])
            slip = Slip(sentry, numbers[who], situation.trigger, at, step)
            self.tests.append(
                (tick - self._began, turn, Test(action, sentry, rollers, kind == "party"), slip)
            )
        self._passing.noted.clear()
        return tuple(test.sentry for _, _, test, _ in self.tests[first:] if test.action)

    def _end(self, events: list[Event]) -> None:
        slip, numbers = self.walker.slip(self.game, events), self._numbers
        self.slip = slip._replace(
            sentry=slip.sentry and numbers[slip.sentry], who=slip.who and numbers[slip.who]
        )
