"""A search for a column that walks and creeps in its leader's steps.

Of all the columns whose leader is on one cell on one tick, it keeps only the safest so far. So it may miss
the best plan, and the engine has the last word on any that it finds.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement import caches
from footpad.planning.movement.gaze import Gaze
from footpad.planning.movement.graph import CREEP, SETTLE, SQUAT, STAND, WALK, Box, Edge, Indexes, Scores
from footpad.planning.movement.layers import as_move
from footpad.planning.movement.options import HAND_EFFORT, Options
from footpad.planning.movement.rehearsal import Key, Moment
from footpad.planning.movement.risk import CODE_BITS, NEVER, RISK_SHIFT
from footpad.planning.movement.search import OVERHEAD, promise, with_stances
from footpad.planning.party.alone import alone
from footpad.planning.party.costs import TickCosts
from footpad.planning.party.prices import party_prices
from footpad.rules.core.situation import Stance
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.members import followers
from footpad.space.cells import OFFSETS

_TURNING_ABOUT = 20 << CODE_BITS
"""It puts another member in the lead, which a player would rather not have."""
_WAYS = np.zeros((3, 3), dtype=np.intp)
for _way, (_dx, _dy) in enumerate(OFFSETS.values()):
    _WAYS[_dx, _dy] = _way


class Columns(NamedTuple):
    """Some columns, as arrays by row, with the last move of each."""

    cells: Indexes
    """[row, place in the column]"""
    score: Scores
    kind: Indexes
    backwards: Indexes
    """1 where the last member leads."""
    door: Indexes
    """The number of the door that the move opened; negative for one that it shut; else 0."""
    parent: Indexes
    """A row among all those of the tick before."""

    def rows(self, which: np.ndarray) -> "Columns":
        numbers = which.nonzero()[0] if which.dtype == np.bool_ else which
        return Columns(*[each.take(numbers, axis=0) for each in self])

    def turned(self) -> "Columns":
        return self._replace(
            cells=self.cells[:, ::-1], score=self.score + _TURNING_ABOUT, backwards=1 - self.backwards
        )


class _Moves(NamedTuple):
    """Columns, with each member's kind of move and the cell that it ends on."""

    start: Columns
    kinds: Indexes
    after: Indexes


def _joined(parts: list[Columns]) -> Columns:
    return (
        parts[0] if len(parts) == 1 else Columns(*[np.concatenate(each) for each in zip(*parts, strict=True)])
    )


class ColumnSearch:
    """Call `advance` for each tick. The followers must stand in an unbroken line behind the player."""

    def __init__(self, game: Game, box: Box, most_layers: int) -> None:
        self.game, self._most_layers, state = game, most_layers, game.state
        view, self._members = alone(game, state.player, round_others=True), [state.player, *followers(game)]
        self._cache, self.moment = caches.move_cache(view, box), Moment.first(view)
        self.graph = graph = self._cache.graph
        self._each, everyone = (
            game.rules.world.party == "each",
            sorted(state.actors.subjects, key=lambda m: m.id),
        )
        groups = [[member] for member in self._members] if self._each else [everyone]
        self._prices = [party_prices(game, self._cache.checks, group) for group in groups]
        self._xy = np.array([*graph.cells, (0, 0)])
        self._gazes: dict[int, dict[int, Gaze]] = {}
        zero = np.zeros(1, dtype=np.intp)
        cells = np.array([[graph.number[member.at] for member in self._members]])
        first = Columns(cells, zero, zero + SQUAT * (state.player.stance == "crouch"), zero, zero, zero)
        self.layers = {self.moment.outset.key: first}
        self.ticks = self.work = 0
        self.ceiling = NEVER
        """Columns that score this or more are dropped."""
        self.deadlines = np.full(graph.size, np.inf)
        """For each cell, the last tick on which a leader there is worth keeping."""
        self.way_out: tuple[int, int] | None = None
        """The risk and the row of the best column whose leader left on the last tick."""
        self.everything = first
        """All the columns of the last tick."""
        self._history: list[Columns] = []

    def advance(self) -> None:
        before, self.moment, self.ticks = self.moment, self.moment.next(), self.ticks + 1
        options, reached = Options(self._cache, before, self.moment, self._gazes), dict[Key, list[Columns]]()
        for key, layer in self.layers.items():
            for into, columns in () if options.unforeseen(key) else self._onward(options, key, layer):
                reached.setdefault(into, []).append(columns)
        self._gazes, self.layers, self.way_out = options.gazes(), {}, None
        kept, count = list[Columns](), 0
        for key in sorted(reached, key=promise):
            layer = self._safest(_joined(reached[key]))
            if len(layer.score) and len(kept) < self._most_layers and not self.moment.finder(key):
                kept.append(layer)
                self._keep(
                    key, layer._replace(parent=np.arange(len(layer.score)) + count), options.can_leave(key)
                )
                count += len(layer.score)
        self.everything = _joined(kept) if kept else self.everything.rows(np.zeros(0, dtype=np.intp))
        self._history.append(self.everything._replace(cells=self.everything.cells[:0]))
        self.work += len(reached) * (self.graph.size + OVERHEAD)

    def _keep(self, key: Key, layer: Columns, can_leave: bool) -> None:
        """From here on a column's `parent` is its own row."""
        out = self._marked(self.graph.numbers(self.moment.game.exits))[layer.cells[:, 0]] & can_leave
        if out.any():
            best = int(np.where(out, layer.score, NEVER).argmin())
            found = int(layer.score[best]) >> RISK_SHIFT, int(layer.parent[best])
            self.way_out = min(self.way_out or found, found)
        if not out.all():
            self.layers[key] = layer.rows(~out) if self.way_out else layer

    def _marked(self, cells: Indexes | list[int]) -> NDArray[np.bool_]:
        marked = np.zeros(self.graph.size, dtype=np.bool_)
        marked[cells] = True
        return marked

    def _slots(self, columns: Columns) -> Indexes:
        state = (columns.kind >= SQUAT).astype(np.intp) + (columns.kind >= CREEP)
        return np.asarray(state * self.graph.size + columns.cells[:, 0])

    def _best_scores(self, columns: Columns, slots: Indexes) -> Scores:
        best = np.full(3 * self.graph.size, self.ceiling)
        np.minimum.at(best, slots, columns.score)
        return best

    def _safest(self, columns: Columns) -> Columns:
        slots = self._slots(columns)
        best = self._best_scores(columns, slots)[slots]
        in_time = self.deadlines[columns.cells[:, 0]] >= self.ticks
        winners = np.flatnonzero((columns.score == best) & (best < self.ceiling) & in_time)
        chosen = np.full(3 * self.graph.size, len(slots))
        np.minimum.at(chosen, slots[winners], winners)
        return columns.rows(chosen[chosen < len(slots)])

    def _onward(self, options: Options, key: Key, layer: Columns) -> Iterator[tuple[Key, Columns]]:
        free, moves, costs = layer, list[_Moves](), self._costs(options, key, key.toggled)
        if (settling := layer.kind >= CREEP).any():
            free, moves = layer.rows(~settling), [self._still(layer.rows(settling), SETTLE)]
        turned = free.turned()
        yield from self._work_doors(options, key, free, turned)
        rivals = self._best_scores(free, self._slots(free))[self._slots(turned)]
        if (safer := turned.score >> RISK_SHIFT < rivals >> RISK_SHIFT).any():
            free = _joined([free, turned.rows(safer)])
        moves += [self._still(free, STAND), self._steps(free, WALK)]
        near = costs.worth_crouching | costs.worth_crouching[self.graph.ahead].any(axis=0)
        if len(wary := np.flatnonzero(near[free.cells].any(axis=1))):
            moves += [self._still(low := free.rows(wary), SQUAT), self._steps(low, CREEP)]
        moved = self._priced(costs, moves)
        for index, cell in enumerate(self.game.level.loot):
            number = self.graph.number.get(cell, -1)
            taking = np.equal(moved.cells[:, 0], number)
            if not key.taken >> index & 1 and taking.any():
                step = Edge(WALK, -1, None, number, 0, frozenset())
                yield Key(key.toggled, options.loot_after(key, step)), moved.rows(taking)
                moved = moved.rows(~taking)
        yield key, moved

    def _costs(self, options: Options, key: Key, acted: int) -> TickCosts:
        tick, earlier = options.tick(key.toggled, acted), options.earlier(key.toggled)
        return TickCosts(tick, earlier, options.withheld(key), self._prices, self._each)

    def _still(self, columns: Columns, kind: int) -> _Moves:
        return _Moves(columns, np.full(columns.cells.shape, kind), columns.cells)

    def _steps(self, columns: Columns, first_kind: int) -> _Moves:
        """The leader may go any way but on to its own column, and each follower takes the place ahead."""
        ends = self.graph.ahead[:, columns.cells[:, 0]]
        ways, rows = ((ends != self.graph.void) & (ends[:, :, None] != columns.cells).all(axis=2)).nonzero()
        offsets = self._xy[columns.cells[:, :-1]] - self._xy[columns.cells[:, 1:]]
        kinds = np.column_stack([ways, _WAYS[offsets[..., 0], offsets[..., 1]][rows]]) + first_kind
        return _Moves(
            columns.rows(rows), kinds, np.column_stack([ends[ways, rows], columns.cells[rows, :-1]])
        )

    def _priced(self, costs: TickCosts, parts: list[_Moves], door: int = 0) -> Columns:
        kinds, after = (
            np.concatenate([each.kinds for each in parts]),
            np.concatenate([each.after for each in parts]),
        )
        rows = np.flatnonzero(~costs.barred[kinds * self.graph.size + after].any(axis=1))
        start, kinds, after = _joined([each.start for each in parts]).rows(rows), kinds[rows], after[rows]

        def by_member(values: Indexes) -> Indexes:
            return np.where(start.backwards[:, None], values[:, ::-1], values) if self._each else values

        was, posture = (self.graph.posture_of[each] for each in (start.kind, kinds[:, 0]))
        risks = costs.risks(was, by_member(start.cells), posture, by_member(after))
        effort = np.array(self.graph.efforts)[kinds[:, 0]] + HAND_EFFORT * bool(door)
        score = start.score + risks + (effort << CODE_BITS)
        return Columns(after, score, kinds[:, 0], start.backwards, np.full(len(score), door), start.parent)

    def _work_doors(self, options: Options, key: Key, *ends: Columns) -> Iterator[tuple[Key, Columns]]:
        """Crouched, which is silent. Either end of the column may do it."""
        open_doors, leaders = (
            options.before.doors(key.toggled),
            {n for each in ends for n in each.cells[:, 0].tolist()},
        )
        for index, handles in self.graph.handles.items():
            if leaders.isdisjoint(handles) or not options.before.can_work(index, open_doors >> index & 1):
                continue
            columns, doorway = _joined([*ends]), self.graph.numbers(self.game.space.doors[index].blocks)
            at_hand = self._marked(handles)[columns.cells[:, 0]] & ~self._marked(doorway)[columns.cells].any(
                axis=1
            )
            costs = self._costs(options, key, toggled := key.toggled ^ 1 << index)
            worked = -index - 1 if open_doors >> index & 1 else index + 1
            yield (
                Key(toggled, key.taken),
                self._priced(costs, [self._still(columns.rows(at_hand), SQUAT)], worked),
            )

    def moves(self, row: int, ticks: int) -> list[Move]:
        """Those that lead to a row of `everything`, as it was after so many ticks."""
        steps: list[tuple[Stance | None, Move | None]] = []
        places = [self.game.survey.members.index(self._members[end].id) + 1 for end in (0, -1)]
        for tick in reversed(range(ticks)):
            columns = self._history[tick]
            stance, move = as_move(int(columns.kind[row]))
            if door := int(columns.door[row]):
                move = Move("open" if door > 0 else "shut", abs(door))
            steps.append((stance, move))
            backwards, row = int(columns.backwards[row]), int(columns.parent[row])
            if backwards != (self._history[tick - 1].backwards[row] if tick else 0):
                steps.append((stance or "crouch", Move("control", places[backwards])))
        return with_stances(self.game.state.player.stance, steps[::-1])
