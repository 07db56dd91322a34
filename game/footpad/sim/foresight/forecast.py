"""The exact chance of a strategy. The engine plays it down every branch, and those that meet are merged."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import NamedTuple, Protocol

from footpad.sim.foresight.branching import Future, Terms, every_future
from footpad.sim.foresight.fingerprint import fingerprint
from footpad.sim.foresight.likeness import EXACT, Likeness
from footpad.sim.foresight.markov import WON, chance_of_winning, likeliest_win
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.sim.moves import Move

# Work is counted in branches played, so that every machine gives the same answer.
MOST_AT_ONCE = 600
"""Positions followed on one tick. Past that the least likely are counted as lost."""
MOST_BRANCHES = 60_000
"""At an effort of 1. Past this many, only the likeliest few are followed on."""
_MOST_FROM_ONE = 2 * MOST_AT_ONCE
"""New positions from one move. Blows that land together multiply their branches past any count."""
_FEW_POSITIONS, _FEW_BRANCHES = 8, 24
"""The likeliest few, on one tick."""
_TO_FINISH = 20_000
"""The branches that those may take in all, since a plan that tries again need never end."""
_TRIES = 3


class Strategy(Protocol):
    """Chooses moves. `step` counts its choices so far."""

    @property
    def heeds(self) -> frozenset[int]:
        """The sentries whose memory it goes by."""

    def clock(self, game: Game, step: int) -> Hashable:
        """Equal at two times only if the strategy, and the patrols, go on alike from both."""

    def has_won(self, game: Game, step: int) -> bool: ...

    def moves(self, game: Game, step: int) -> Sequence[Move]:
        """None at all, to give up."""


@dataclass(frozen=True, slots=True)
class Forecast:
    chance: Fraction
    complete: bool
    """Every branch was followed. Otherwise the true chance is at least `chance`."""
    moves: tuple[Move, ...]
    """The likeliest line that wins; none if none does."""
    path: tuple[int, ...]
    """The branches that this line takes."""
    met: frozenset[int]
    """The sentries that asked for a check on some line."""
    met_again: frozenset[int]
    branches: int
    played: int
    """The work done: those branches, the ones that were lost, and those of runs that were made again."""


def forecast(
    game: Game,
    strategy: Strategy,
    watch: Callable[[], None] = lambda: None,
    likeness: Likeness = EXACT,
    goal: Goal = "ghost",
    effort: float = 1,
) -> Forecast:
    """What is remembered of a sentry matters only if it is met again, and keeping it multiplies the lines.

    So it is dropped at once. If it turns out to be wanted, the run is made again, keeping it long enough.
    """
    linked = [sentry.id for sentry in game.state.sentries if game.rules.links_sentries]
    keep_until, tries = dict.fromkeys((*strategy.heeds, *linked), inf), 0
    terms, budget, spent = Terms.of(game, goal), effort * MOST_BRANCHES, 0
    while True:
        limits = _Limits(min(budget, 2 * budget - spent), max(1, effort))
        run = _Run(game, strategy, keep_until, watch, likeness, terms, limits)
        if not (missed := run.missed()):
            return run.forecast(spent)
        tries, spent = tries + 1, spent + run.played
        keep_until |= missed if tries < _TRIES else dict.fromkeys(missed, inf)


class _Limits(NamedTuple):
    branches: float
    breadth: float
    """Scales the positions that are followed at once."""


class _Node(NamedTuple):
    number: int
    game: Game
    step: int
    marks: tuple[Hashable, ...]


class _Run:
    def __init__(
        self,
        game: Game,
        strategy: Strategy,
        keep_until: dict[int, float],
        watch: Callable[[], None],
        likeness: Likeness,
        terms: Terms,
        limits: _Limits,
    ) -> None:
        self._likeness, self._limits, self.played = likeness, limits, 0
        self._strategy, self._keep_until, self._terms = strategy, keep_until, terms
        self._last_met: dict[int, int] = {}
        self._first_dropped: dict[int, int] = {}
        self._complete, self._loops, self._branches = True, False, 0
        self._numbers: dict[Hashable, int] = {}
        self._fingerprints: dict[Hashable, int] = {}
        self._chain: list[dict[int, Fraction]] = [{}]
        self._weights, self._ticks = [1.0], [game.ticks]
        self._lines: dict[tuple[int, int], tuple[Fraction, Sequence[Move], tuple[int, ...]]] = {}
        self._waiting = {game.ticks: [_Node(0, game, 0, ())]}
        while self._waiting and self.played < max(0, limits.branches) + _TO_FINISH:
            nodes = sorted(
                self._waiting.pop(min(self._waiting)), key=lambda node: -self._weights[node.number]
            )
            spent = self.played >= limits.branches
            most = _FEW_POSITIONS if spent else int(limits.breadth * MOST_AT_ONCE)
            until = max(self.played, limits.branches) + _FEW_BRANCHES
            self._complete &= len(nodes) <= most
            for node in nodes[:most]:
                self._expand(node, until, likeliest_first=spent)
                watch()
        self._complete &= not self._waiting

    def missed(self) -> dict[int, float]:
        """Each sentry that was met after its memory had been dropped, and the last tick on which it was."""
        met = {number: inf if self._loops else tick for number, tick in self._last_met.items()}
        return {
            number: met[number] for number, tick in self._first_dropped.items() if met.get(number, -1) >= tick
        }

    def forecast(self, spent: int) -> Forecast:
        line = [self._lines[pair] for pair in pairwise(likeliest_win(self._chain) or [])]
        return Forecast(
            chance_of_winning(self._chain),
            self._complete,
            tuple(move for _, moves, _ in line for move in moves),
            tuple(branch for _, _, path in line for branch in path),
            frozenset(self._last_met),
            frozenset(self._keep_until),
            self._branches,
            spent + self.played,
        )

    def _expand(self, here: _Node, until: float, *, likeliest_first: bool) -> None:
        """`until` is a count of all the branches played."""
        if self.played >= until:
            self._complete = False
            return
        moves, row, met = self._strategy.moves(here.game, here.step), self._chain[here.number], set[int]()
        most = len(self._chain) + self._limits.breadth * _MOST_FROM_ONE
        ways = every_future(
            here.game, moves, self._terms, met, self._likeness, likeliest_first=likeliest_first
        )
        for found in ways if moves else ():
            if self.played >= until or (found.chance and len(self._chain) >= most):
                self._complete = False
                break
            self.played += 1
            self._complete &= all(fork.whole for fork in found.forks)
            if not found.chance:
                continue
            onward, chance = self._arrive(here, found), found.chance
            row[onward] = row.get(onward, 0) + chance
            self._branches += 1
            if onward != WON:
                self._weights[onward] += self._weights[here.number] * float(chance)
            if chance > self._lines.get((here.number, onward), (0,))[0]:
                self._lines[here.number, onward] = chance, moves, found.path
        self._last_met |= dict.fromkeys(met, here.game.ticks)

    def _arrive(self, here: _Node, found: Future) -> int:
        game, step, state = found.game, here.step + 1, found.game.state
        if self._strategy.has_won(game, step):
            return WON
        self._forget(game)
        marks, actors = (
            (*here.marks, *found.marks()),
            [actor.facts(state.tick) for actor in state.actors.everyone],
        )
        clock = self._strategy.clock(game, step)
        key = clock, state.world, frozenset(state.watches.items()), state.memory, marks, *actors
        if (number := self._numbers.get(key)) is None:
            number = len(self._chain)
            # Marks never fade, but most of what they stand for does.
            if marks and (whole := fingerprint(state)):
                number = self._fingerprints.setdefault((clock, whole), number)
            self._numbers[key] = number
        if number == len(self._chain):
            self._chain.append({})
            self._weights.append(0)
            self._ticks.append(state.tick)
            self._waiting.setdefault(state.tick, []).append(_Node(number, game, step, marks))
        self._loops |= self._ticks[number] != state.tick
        return number

    def _forget(self, game: Game) -> None:
        state = game.state
        owners = {
            number
            for entry in state.memory
            for number in entry.owner
            if game.body(number).controller == "brain"
        }
        if stale := frozenset(number for number in owners if self._keep_until.get(number, -1) < state.tick):
            state.memory = state.memory.without(stale)
            self._first_dropped |= {n: min(state.tick, self._first_dropped.get(n, state.tick)) for n in stale}
