"""Sources of chance for looking ahead: one chosen branch of the dice, or each branch in turn."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, TypeVar, cast

from footpad.dice.dice import Dice
from footpad.dice.exact import MOST_BRANCHES
from footpad.dice.record import Roll
from footpad.rules.core.effects import Deed, SetState
from footpad.rules.core.odds import SNEAK
from footpad.rules.core.party import PartyResult
from footpad.rules.core.resolver import Result
from footpad.rules.core.situation import Situation
from footpad.sim.events import Discovered, Event, FightBegan, Refused, Sounded, Spotted
from footpad.sim.foresight.hopes import Branch, Hopes, apart_from_memory, merged_branches, summed
from footpad.sim.foresight.likeness import EXACT, ROUGH, Likeness, OnRoute
from footpad.sim.game import Game
from footpad.sim.goals import Goal, still_open
from footpad.sim.minds.percepts import SENTRIES_SOUNDS, ClueKind
from footpad.sim.moves import Move
from footpad.sim.perception.clues import lying_about
from footpad.sim.state.chance import Chance, Occasion
from footpad.sim.state.state import State
from footpad.space.cells import Cell

T = TypeVar("T")

_MOST_FOR_A_PARTY = 2_000
"""Ways to pass one check. What each member is left remembering multiplies them."""


class Terms(NamedTuple):
    """What a line must avoid: for a ghost any notice at all, and otherwise what rules the goal out."""

    goal: Goal = "ghost"
    forgiven: frozenset[tuple[ClueKind, Cell]] = frozenset()

    @classmethod
    def of(cls, game: Game, goal: Goal = "ghost") -> "Terms":
        """Once a run is no ghost run, what it has left lying about is not held against its next moves."""
        old = () if game.state.ghost else lying_about(game)
        return cls(goal, frozenset((clue.kind, clue.at) for clue in old))


class Fork(NamedTuple):
    """A roll on the way, the branches of it that are worth following, and the one taken."""

    tick: int
    at: Cell
    occasion: Occasion
    branches: tuple[Branch[Any], ...]
    taken: int
    whole: bool = True
    """No branch was left out for being too many."""

    @property
    def branch(self) -> Branch[Any]:
        return self.branches[self.taken]


class Chosen(Chance):
    """Takes the branches that `path` numbers, and after those the likeliest that a sneak would hope for.

    Open combat is not foreseen, and rolls the seeded dice.
    """

    __slots__ = ("_hopes", "_likeness", "_lost", "_path", "forks")

    def __init__(self, game: Game, path: Sequence[int] = (), likeness: Likeness = ROUGH) -> None:
        super().__init__(game.seed)
        self._hopes, self._path, self._likeness = Hopes.of(game), path, likeness
        self.forks: list[Fork] = []
        self._lost = False

    def settle(self, rule: Callable[[Dice], T], occasion: Occasion, state: State) -> tuple[T, Sequence[Roll]]:
        kind, situation, own = (
            occasion.kind,
            occasion.situation,
            state.actors.everyone[occasion.who].is_member,
        )
        if kind == "combat" or not (own or kind == "check"):
            return super().settle(rule, occasion, state)
        if kind == "noticed" and isinstance(self._likeness, OnRoute):
            # The line counts for nothing now, so its later rolls need be neither foreseen nor followed.
            self._likeness, self._lost = ROUGH, True
        self._likeness.expect(occasion)
        if own and situation:
            branches: tuple[Branch[Any], ...] = self._hopes.branches(occasion.action or SNEAK, situation)
            if len(branches) > 1 and isinstance(self._likeness, OnRoute):
                branches = self._lumped(branches, occasion.who, situation)
        elif situation:
            branches = self._hopes.every_way(SNEAK, situation)
        else:
            branches = merged_branches(rule)
        value, _, rounds = self._take(branches, occasion, state)
        return cast(T, value), [Roll("", round=later) for later in range(1, rounds + 1)]

    def settle_party(self, roll: Callable[[], PartyResult], occasion: Occasion, state: State) -> PartyResult:
        self._likeness.expect(occasion)
        members, situations = zip(*occasion.party, strict=True)
        alike, most = (
            (None, MOST_BRANCHES) if self._likeness is ROUGH else (self._likeness.key, _MOST_FOR_A_PARTY)
        )
        branches, whole = self._hopes.likeliest_party_branches(situations, members, alike, most)
        return cast(PartyResult, self._take(branches, occasion, state, whole).value)

    def _lumped(
        self, branches: Sequence[Branch[Result]], member: int, situation: Situation
    ) -> tuple[Branch[Result], ...]:
        def key(branch: Branch[Result]) -> Hashable:
            rest, changes = apart_from_memory(branch)
            return rest, self._likeness.key(member, situation, changes)

        return summed((key(branch), branch) for branch in branches)

    def _take(
        self, branches: tuple[Branch[Any], ...], occasion: Occasion, state: State, whole: bool = True
    ) -> Branch[Any]:
        place, who = len(self.forks), state.actors.everyone[occasion.who]
        branches = branches[:1] if self._lost else branches
        taken = min(self._path[place], len(branches) - 1) if place < len(self._path) else 0
        self.forks.append(
            Fork(state.tick, (who if who.is_member else state.player).at, occasion, branches, taken, whole)
        )
        return branches[taken]


class Future(NamedTuple):
    """One way that some moves can go."""

    game: Game
    events: tuple[Event, ...]
    forks: tuple[Fork, ...]
    unnoticed: bool
    """It kept to its terms: for a ghost, no sentry saw, heard or found anything."""

    @property
    def chance(self) -> Fraction:
        return prod((fork.branch.chance for fork in self.forks), start=Fraction(self.unnoticed))

    @property
    def path(self) -> tuple[int, ...]:
        return tuple(fork.taken for fork in self.forks)

    def marks(self) -> Iterator[Hashable]:
        """What the dice did to the world. Futures with the same marks differ only in memory and loot."""
        yield from (event.tick for event in self.events if type(event) is Refused)
        for fork in self.forks:
            if fork.occasion.kind == "duration":
                yield fork.tick, fork.branch.value
            elif fork.occasion.situation:
                effects = fork.branch.value.effects
                if worldly := [e for e in effects if not isinstance(e, SetState) and e != Deed("steal")]:
                    yield fork.tick, fork.occasion.target, repr(worldly), fork.branch.rounds


def future(
    game: Game,
    moves: Sequence[Move | str],
    terms: Terms,
    path: Sequence[int] = (),
    consulted: set[int] | None = None,
    likeness: Likeness = ROUGH,
    *,
    give_up: bool = False,
) -> Future:
    """Play moves on a copy, down one branch. With `give_up`, stop once they have been noticed."""
    twin, events, unnoticed = game.copy(), list[Event](), True
    twin.chance = chosen = Chosen(twin, path, likeness)
    twin.consulted = consulted
    for move in moves:
        was_ghost, first = twin.state.ghost, len(chosen.forks)
        events += (latest := twin.play(move))
        if terms.goal != "ghost":
            unnoticed = still_open(terms.goal, twin.state)
        elif was_ghost and not twin.state.ghost:
            # Touching a sentry ends a ghost run, but may well go unnoticed.
            actions = (fork.occasion.action for fork in chosen.forks[first:] if fork.occasion.action)
            unnoticed &= any(twin.rules.action(action).aim == "creature" for action in actions)
        if terms.goal == "ghost":
            unnoticed = unnoticed and not any(_gives_away(twin, event, terms) for event in latest)
        if give_up and not unnoticed:
            break
    twin.chance, twin.consulted = Chance(game.seed), None
    return Future(twin, tuple(events), tuple(chosen.forks), unnoticed)


def futures(game: Game, moves: Sequence[Move], terms: Terms) -> Iterator[Future]:
    """Every way that the moves can go unnoticed."""
    return (found for found in every_future(game, moves, terms) if found.chance)


def every_future(
    game: Game,
    moves: Sequence[Move],
    terms: Terms,
    consulted: set[int] | None = None,
    likeness: Likeness = EXACT,
    *,
    likeliest_first: bool = False,
) -> Iterator[Future]:
    """Those that are noticed too. `likeliest_first` takes each roll's branches in that order."""
    paths: list[tuple[int, ...]] = [()]
    while paths:
        given = paths.pop()
        found = future(game, moves, terms, given, consulted, likeness)
        for place, fork in enumerate(found.forks[len(given) :], len(given)):
            others, before = range(1, len(fork.branches)), found.path[:place]
            paths += [(*before, other) for other in (others[::-1] if likeliest_first else others)]
        yield found


def _gives_away(game: Game, event: Event, terms: Terms) -> bool:
    if type(event) is Spotted:
        return game.body(event.who).controller != "brain"
    if type(event) is Sounded:
        return bool(event.heard_by) and event.sound not in SENTRIES_SOUNDS
    if type(event) is Discovered:
        return (event.clue, event.at) not in terms.forgiven
    return type(event) is FightBegan
