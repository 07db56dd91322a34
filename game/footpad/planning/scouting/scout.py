"""One try at a route: a best-first search that heads for each piece of loot in turn, and then the exit.

It proves nothing. Most cells are visited once, at whatever tick the search first gets there. Only where a
move was barred or risky does it wait, and try each tick.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import cast

from footpad.planning.movement.checks import Prices
from footpad.planning.movement.graph import CREEP, KINDS, RUN, SETTLE, SQUAT, STAND, WALK, Edge
from footpad.planning.movement.layers import Position, as_move
from footpad.planning.movement.rehearsal import Key
from footpad.planning.movement.risk import NEVER, risk
from footpad.planning.movement.search import with_stances
from footpad.planning.movement.steps import FAR
from footpad.planning.scouting.timeline import Timeline
from footpad.planning.scouting.tour import Tour
from footpad.rules.core.situation import Stance
from footpad.sim.moves import Move
from footpad.space.cells import bits

_HANDS = KINDS
"""Stands for the moves that work a door or steal."""
_STEPS = (*range(WALK, SQUAT), *range(CREEP, KINDS))
_TICKS_PER_STEP = 1.5
"""What a step still to go counts for. A runner needs half a tick, so this much favours pressing on."""
_TICKS_PER_HALVING = 40
"""The delay that is worth twice the chance, among risks that it has accepted."""
_HALVING = risk(Fraction(1, 2))
_LONGEST_WAIT = 2
"""In the timeline's horizons."""


@dataclass(slots=True, eq=False)
class Node:
    """The end of a route so far."""

    at: Position
    cell: int
    tick: int = 0
    risk: int = 0
    leg: int = 0
    parent: "Node | None" = None
    step: tuple[Stance | None, Move | None] = None, None
    deadline: int = FAR
    """The tick on which a sentry will see loot gone."""
    waits: bool = False


class Scout:
    def __init__(
        self, timeline: Timeline, tour: Tour, prices: Prices, *, ceiling: int, grabs: bool = False
    ) -> None:
        """It takes no route whose risk reaches the `ceiling`.

        If it `grabs`, it stops as soon as it has taken loot that will be missed.
        """
        self._timeline, self._tour, self._prices = timeline, tour, prices
        self._game, self._graph = timeline.game, timeline.cache.graph
        self._ceiling, self._grabs = ceiling, grabs
        ends = self._graph.numbers(tour.ends).tolist()
        self._exits, self._loot = (
            {*ends, *(end + self._graph.size for end in ends)},
            self._game.survey.loot_at,
        )
        self._queue: list[tuple[int, float, int, int, Node, int, int]] = []
        self._order = count()
        self._safest: dict[Hashable, int] = {}
        self._waited_at: dict[tuple[int, int], int] = {}
        """By cell and leg, the first tick on which timing mattered there."""
        self._riskier: list[Node] = []
        self.leg = 0
        """The furthest that it has come to."""
        self._allowed = self._raises = self._stuck_since = self._gained_at = 0
        self._win: Node | None = None
        cell = self._graph.number[self._game.state.player.at]
        self.furthest = Node(Position(timeline[0].outset.key, 0, cell), cell)
        """The nearest that it has come to the end of the furthest leg."""

    def run(self, patience: float, budget: float, watch: Callable[[], None]) -> Node | None:
        """The end of a route. It accepts more risk after `patience` work on a leg, then sooner.

        If there is no more to accept, it gives up after that much work with no gain.
        """
        self._stuck_since = self._gained_at = self._timeline.work
        self._branch(self.furthest)
        while self._win is None and (self._queue or self._riskier) and self._timeline.work < budget:
            if self._ceiling <= 1 and self._timeline.work - self._gained_at > patience:
                break
            if self._riskier and (
                not self._queue or self._timeline.work - self._stuck_since > patience / (1 + self._raises)
            ):
                self._allow_more_risk()
                continue
            node, kind, to = heappop(self._queue)[-3:]
            if kind == _HANDS:
                self._use_hands(node)
            elif kind == SETTLE or self._is_new(node, to, node.tick + 1 + (kind >= CREEP)):
                self._move(node, self._graph.edge(kind, to))
            watch()
        return self._win

    def moves(self, end: Node, short_by: int = 0) -> list[Move]:
        """Those that lead to a node, but for its last few ticks."""
        steps, last = [], cast(Node | None, end)
        while last:
            steps += [last.step] * (last.tick <= end.tick - short_by)
            last = last.parent
        return with_stances(self._game.state.player.stance, reversed(steps))

    def _allow_more_risk(self) -> None:
        furthest = max(node.leg for node in self._riskier)
        self._allowed = min(node.risk for node in self._riskier if node.leg == furthest)
        self._raises += 1
        self._stuck_since, waiting, self._riskier = self._timeline.work, self._riskier, []
        for node in waiting:
            self._admit(node)

    def _state(self, node: Node, cell: int, tick: int) -> Hashable:
        """Routes in one state are taken to have the same future. Doors count only from close by."""
        key, timed = node.at.key, node.deadline < FAR or (cell, node.leg) in self._waited_at
        return cell, key.taken, key.toggled & self._graph.doors_at.get(cell, 0), tick if timed else None

    def _is_new(self, node: Node, cell: int, tick: int) -> bool:
        return node.risk < self._safest.get(self._state(node, cell, tick), NEVER)

    def _push(self, node: Node, kind: int, to: int) -> None:
        """Moves are judged only when they come off the queue, which most never do."""
        ticks = node.tick + 1 + (CREEP <= kind < KINDS)
        guess = (
            ticks
            + _TICKS_PER_STEP * self._tour.steps[node.leg][to]
            + _TICKS_PER_HALVING * node.risk / _HALVING
        )
        effort = self._graph.efforts[kind] if kind < KINDS else 0
        heappush(self._queue, (-node.leg, guess, effort, next(self._order), node, kind, to))

    def _branch(self, node: Node) -> None:
        graph, doors_at = self._graph, self._graph.doors_at
        ajar = bits(node.at.key.toggled & doors_at.get(node.cell, 0))
        to_shut = sum(1 << index for index in ajar if self._timeline.door_in_view(index))
        ends = (graph.leaving[:, node.cell] % graph.size).tolist()
        for kind in _STEPS:
            to = ends[kind]
            if to != graph.void and not to_shut & ~doors_at.get(to, 0):
                self._push(node, kind, to)
        if node.cell in doors_at or graph.cells[node.cell] in self._loot:
            self._push(node, _HANDS, node.cell)
        if (node.cell, node.leg) in self._waited_at:
            self._wait(node)

    def _wait(self, node: Node) -> None:
        since = self._waited_at.setdefault((node.cell, node.leg), node.tick)
        if not node.waits and node.tick - since < _LONGEST_WAIT * self._timeline.horizon:
            node.waits = True
            self._push(node, STAND, node.cell)
            self._push(node, SQUAT, node.cell)

    def _balked(self, node: Node, kind: int) -> None:
        """A move was barred or risky, so try it later. If that move was to wait, wait further back."""
        if kind == STAND:
            return  # Crouching there is tried next.
        earlier: Node | None = node
        while (
            earlier and kind in (SQUAT, SETTLE) and (earlier.cell, earlier.at.key) == (node.cell, node.at.key)
        ):
            earlier = earlier.parent
        if earlier and earlier.at.slot != earlier.cell:
            earlier = earlier.parent
        if earlier and (not RUN <= kind < SQUAT or self._timeline.missed_loot):
            self._wait(earlier)

    def _move(self, node: Node, edge: Edge) -> None:
        graph, key = self._graph, node.at.key
        if edge.doors & ~self._timeline[node.tick].doors(key.toggled):
            return
        self._timeline.work += 1
        # A sentry may patrol an entrance from any distance.
        options = self._timeline.options(node.tick, None if edge.entrance else graph.cells[node.cell])
        tick, flat = options.tick(key.toggled), edge.kind * graph.size + edge.end
        possible = tick.can_step(edge) and not any(flat in moves for moves in options.withheld(key))
        checks = tick.checks(edge, node.at.posture) if possible else None
        end = Position(Key(key.toggled, options.loot_after(key, edge)), *graph.landing(edge))
        if checks is None or not self._arrive(node, end, checks, as_move(edge.kind)):
            self._balked(node, edge.kind)

    def _use_hands(self, node: Node) -> None:
        key, offered = node.at.key, list[Position]()
        open_doors = self._timeline[node.tick].doors(key.toggled)

        def wanted(_: Position, end: Position, effort: int) -> bool:
            shut = (key.toggled ^ end.key.toggled) & open_doors
            if all(key.toggled >> index & 1 and self._timeline.door_in_view(index) for index in bits(shut)):
                offered.append(end)
            return end in offered

        self._timeline.work += 1
        options = self._timeline.options(node.tick, self._graph.cells[node.cell])
        leaps = options.by_hand(node.at, wanted)
        safe = sum(self._arrive(node, leap.end, leap.checks, (leap.stance, leap.move)) for leap in leaps)
        if safe < len(offered) or self._timeline[node.tick].world.swinging & self._graph.doors_at.get(
            node.cell, 0
        ):
            self._wait(node)

    def _arrive(
        self, parent: Node, at: Position, checks: tuple[int, ...], step: tuple[Stance | None, Move | None]
    ) -> bool:
        """Go on from a move, if it leads anywhere. True if it does so at no risk."""
        timeline, tour, tick = self._timeline, self._tour, parent.tick + 1
        total = parent.risk + self._prices.total(checks)
        if total >= self._ceiling or timeline[tick].alarmed:
            return False
        node = Node(at, at.slot % self._graph.size, tick, total, parent.leg, parent, step, parent.deadline)
        taken = at.key.taken & ~parent.at.key.taken
        if self._grabs and taken and taken & timeline.missed_loot & 1 << tour.order[node.leg]:
            self._win = self._win or node
            return True
        if timeline.found_out(tick, at.key):
            return False
        if taken:
            node.leg = tour.leg(at.key.taken)
            if missed := taken & timeline.missed_loot:
                if any(missed >> index & 1 for index in tour.order[node.leg :]):
                    return False
                ahead = range(tick, tick + timeline.horizon)
                node.deadline = next((t for t in ahead if timeline.found_out(t, at.key)), node.deadline)
        if node.deadline < FAR and tick + self._soonest_out(node) >= node.deadline:
            return False
        self._admit(node)
        return total == parent.risk

    def _soonest_out(self, node: Node) -> float:
        return max(self._tour.left(node.leg, node.cell) / 2, float(self._tour.dash.item(node.cell)))

    def _admit(self, node: Node) -> None:
        if node.risk > self._allowed:
            self._riskier.append(node)
            return
        if node.leg > self.leg:
            self.leg, self._allowed, self._stuck_since = node.leg, node.risk, self._timeline.work
            self._raises = 0
        if self._tour.left(node.leg, node.cell) < self._tour.left(self.furthest.leg, self.furthest.cell):
            self.furthest, self._gained_at = node, self._timeline.work
        if node.leg == len(self._tour.order) and node.at.slot in self._exits:
            self._win = self._win or node
        elif node.at.slot != node.cell:
            self._push(node, SETTLE, node.cell)
        elif self._is_new(node, node.cell, node.tick):
            self._safest[self._state(node, node.cell, node.tick)] = node.risk
            self._branch(node)
