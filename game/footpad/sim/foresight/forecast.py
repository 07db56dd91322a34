"""The exact chance of a strategy: the engine plays it down every branch, and branches that meet are merged."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import NamedTuple, Protocol

from footpad.sim.foresight.branching import Future, futures, old_news
from footpad.sim.foresight.markov import WON, chance_of_winning, likeliest_win
from footpad.sim.game import Game
from footpad.sim.moves import Move

MOST_AT_ONCE = 600
"""Positions followed on one tick. Past that the least likely are counted as lost."""
MOST_IN_ALL = 30_000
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


def forecast(game: Game, strategy: Strategy, watch: Callable[[], None] | None = None) -> Forecast:
    """What is remembered of a sentry matters only if it is met again, and to keep it would multiply the lines.

    So it is forgotten at once. If it turns out to be wanted, the run is made again, keeping it for long enough.
    """
    keep_until = dict.fromkeys(strategy.heeds, inf)
    if game.rules.links_sentries:
        keep_until = dict.fromkeys((sentry.id for sentry in game.state.sentries), inf)
    tries = 0
    while (run := _Run(game, strategy, keep_until, watch)).missed:
        tries += 1
        keep_until |= run.missed if tries < _TRIES else dict.fromkeys(run.missed, inf)
    return run.forecast()


class _Position(NamedTuple):
    number: int
    game: Game
    step: int
    marks: tuple[Hashable, ...]
    forgotten: frozenset[int]


class _Run:
    def __init__(
        self, game: Game, strategy: Strategy, keep_until: dict[int, float], watch: Callable[[], None] | None
    ) -> None:
        self._strategy, self._keep_until, self._forgiven = strategy, keep_until, old_news(game)
        self.missed: dict[int, float] = {}
        """Sentries that were met after they had been forgotten, with the last tick on which that was."""
        self._met, self._complete = set[int](), True
        self._numbers: dict[Hashable, int] = {}
        self._chain: list[dict[int, Fraction]] = [{}]
        self._weights = [1.0]
        self._lines: dict[tuple[int, int], tuple[Fraction, Sequence[Move], tuple[int, ...]]] = {}
        self._waiting = {game.ticks: [_Position(0, game, 0, (), frozenset())]}
        while self._waiting and len(self._chain) < MOST_IN_ALL:
            positions = self._waiting.pop(min(self._waiting))
            positions.sort(key=lambda position: -self._weights[position.number])
            self._complete &= len(positions) <= MOST_AT_ONCE
            for position in positions[:MOST_AT_ONCE]:
                self._expand(position)
            if watch:
                watch()
        self._complete &= not self._waiting

    def forecast(self) -> Forecast:
        way = likeliest_win(self._chain) or []
        line = [self._lines[pair] for pair in zip(way, way[1:], strict=False)]  # noqa: RUF007
        return Forecast(
            chance_of_winning(self._chain),
            self._complete,
            tuple(move for _, moves, _ in line for move in moves),
            tuple(branch for _, _, path in line for branch in path),
            frozenset(self._met),
            frozenset(self._keep_until),
        )

    def _expand(self, here: _Position) -> None:
        moves, row, consulted = (
            self._strategy.moves(here.game, here.step),
            self._chain[here.number],
            set[int](),
        )
        for found in list(futures(here.game, moves, self._forgiven, consulted)) if moves else ():
            onward, chance = self._arrive(here, found, consulted), found.chance
            row[onward] = row.get(onward, 0) + chance
            if onward != WON:
                self._weights[onward] += self._weights[here.number] * chance
            if chance > self._lines.get((here.number, onward), (0,))[0]:
                self._lines[here.number, onward] = chance, moves, found.path
        self._met |= consulted
        self.missed |= dict.fromkeys(consulted & here.forgotten, here.game.ticks)

    def _arrive(self, here: _Position, found: Future, consulted: set[int]) -> int:
        game, step, state = found.game, here.step + 1, found.game.state
        if self._strategy.has_won(game, step):
            return WON
        sentries = {number for number in self._met | consulted if game.body(number).controller == "brain"}
        met = here.forgotten | (sentries & (consulted | self._keep_until.keys()))
        forgotten = frozenset(number for number in met if self._keep_until.get(number, -1) < state.tick)
        state.memory, marks = state.memory.without(forgotten), (*here.marks, *found.marks())
        actors = tuple(actor.facts(state.tick) for actor in state.actors.everyone)
        things = state.world, actors, frozenset(state.watches.items()), state.memory
        key = self._strategy.clock(game, step), things, marks, forgotten
        if key not in self._numbers:
            self._numbers[key] = len(self._chain)
            self._chain.append({})
            self._weights.append(0)
            self._waiting.setdefault(state.tick, []).append(
                _Position(self._numbers[key], game, step, marks, forgotten)
            )
        return self._numbers[key]
