"""The best plan under rules that remember: solve with part of memory, try the plan, and add more."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from footpad.planning.memory.arena import Arena, Node, TooLarge
from footpad.planning.memory.states import States
from footpad.planning.memory.values import Values
from footpad.planning.movement.checks import Concern
from footpad.planning.movement.graph import Indexes
from footpad.planning.movement.rehearsal import Key, rehearse
from footpad.planning.movement.search import OVERHEAD, Search, with_stances
from footpad.planning.plan import Plan, Route, has_arrived
from footpad.rules.core.effects import SetState
from footpad.sim.actions import situations
from footpad.sim.foresight.forecast import Forecast, forecast
from footpad.sim.foresight.hopes import Hopes, merged_branches
from footpad.sim.foresight.preview import preview_forecast
from footpad.sim.game import Game
from footpad.sim.moves import STANCES, Move
from footpad.space.cells import Cell

# As in the solver, work is counted in cells, so that every machine gives the same answer.
_CELLS = 2_500_000
_CELL_STATES = 12_000_000
_WORK = 100_000_000
_FEWEST_STATES, _MOST_STATES = 32, 256
_BRANCH = 2_000
_ROUNDING = 1 - 1e-13


@dataclass(frozen=True, slots=True)
class Planned:
    route: Route | None = None
    proved: bool = False
    """No plan within the layers and ticks that were laid out does better."""
    whole: bool = False
    """Those were all the layers, and all the ticks."""
    concern: Concern = Concern(0)  # noqa: RUF009 - a flag


def memory_actions(game: Game) -> list[str]:
    """Those that a plan may use anywhere: a house rule's actions on oneself that only write memory."""
    found, situation = [], situations.for_action(game, game.state.player, None)
    for action in game.rules.actions:
        if (
            action.kind == "other"
            and action.aim == "self"
            and not game.rules.needs_check(action.name, situation)
        ):
            effects = [
                e for way in Hopes.of(game).branches(action.name, situation) for e in way.value.effects
            ]
            found += [action.name] * (
                not game.rules.ships(action.name) and all(isinstance(e, SetState) for e in effects)
            )
    return found


def may_need_plan(search: Search) -> bool:
    """Whether memory can change, or a theft be tried again. If neither, the search's route stands."""
    game, memory, concern = search.game, search.game.state.memory, search.prices.concern()
    if concern & (Concern.WRITES | Concern.EMPTY_HANDED) or memory.aged() != memory or memory_actions(game):
        return True
    if not game.rules.keeps_rounds:
        return False
    known, player = game.minds(memory), game.state.player.id
    # A sentry at a time, or the branches would multiply.
    groups = [known.sentries] if game.rules.links_sentries else [(), *((mind,) for mind in known.sentries)]
    rounds = (
        lambda dice, each=each: game.rules.each_round(known._replace(sentries=each), dice) for each in groups
    )
    ways = (way for rule in rounds for way in merged_branches(rule))
    return any(memory.after(way.value, player, None, game.rules.world.round) != memory for way in ways)


def best_plan(
    search: Search,
    *,
    repeats_within: int,
    horizon: int,
    layers: Sequence[Collection[Key] | None],
    to: Cell | None = None,
    effort: float = 1,
    watch: Callable[[], None] = lambda: None,
) -> Planned:
    """A plan to get out, or else to get `to` a cell.

    It keeps to the first set of `layers` that is not too many.
    """
    game, graph = search.game, search.graph
    most_nodes = int(effort * _CELLS / (graph.size + OVERHEAD))
    rehearsal = rehearse(search.first, min(repeats_within, most_nodes), min(horizon, most_nodes))
    for keys in layers:
        try:
            arena = Arena(game, search.cache, rehearsal, keys, most_nodes, watch)
        except TooLarge:
            continue
        return _Refinement(arena, to, effort, watch).run()
    return Planned()


class _Refinement:
    def __init__(self, arena: Arena, to: Cell | None, effort: float, watch: Callable[[], None]) -> None:
        self._arena, self._game, self._to, self._watch = arena, arena.game, to, watch
        self._actions, self._effort, self._work_left = memory_actions(arena.game), effort, effort * _WORK
        self._rolls = sorted(arena.rolls(self._actions))
        self._most_states = min(
            _MOST_STATES, max(2, int(effort * _CELL_STATES / (len(arena.nodes) * arena.graph.size)))
        )
        self._best: Route | None = None

    def run(self) -> Planned:
        arena, game, concern = self._arena, self._game, Concern(0)
        tracked = frozenset(sentry.id for sentry in game.state.sentries if game.rules.links_sentries)
        most = min(_FEWEST_STATES, self._most_states)
        while True:
            states, bound, found = self._solve(tracked, most, hopeful=True)
            concern |= states.concern
            proved = bound is not None and (self._best.chance if self._best else 0) >= bound * _ROUNDING
            blamed = [{n for n in met if states.varies(n)} for met in (found.met_again, found.met)]
            grows = states.overflowed and most < self._most_states
            if proved or self._work_left <= 0 or not (grows or any(blamed)):
                break
            most = min(4 * most, self._most_states) if grows else most
            tracked |= set() if grows else blamed[0] or blamed[1]
        if not proved and states.overflowed and self._work_left > 0:
            self._solve(tracked, most, hopeful=False)
        return Planned(self._best, proved, arena.whole and arena.calendar.restart is not None, concern)

    def _solve(
        self, tracked: frozenset[int], most: int, *, hopeful: bool
    ) -> tuple[States, float | None, Forecast]:
        """Keeps the plan if it is the best so far. The bound is None if the chances had no time to settle."""
        arena, game = self._arena, self._game
        states = States(game, arena.cache.checks, self._rolls, tracked, most, hopeful=hopeful)
        values = Values(arena, states, self._goal, self._actions)
        values.work_back(self._work_left, self._watch)
        self._work_left -= values.work
        policy = _Policy(arena, states, values, self._to)
        bound, found = policy.choose(game)[0], forecast(game, policy, self._watch, effort=self._effort)
        self._work_left -= _BRANCH * found.branches
        if found.chance > (self._best.chance if self._best else 0):
            line = Route.to(self._to, game, found.moves, effort=self._effort) if found.complete else None
            if line and line.chance == found.chance and line.ahead.complete:
                self._best = line
            else:
                self._best = Route.of(game, found.moves, preview_forecast(game, found), policy.plan)
        return states, bound if values.settled else None, found

    def _goal(self, node: Node) -> Indexes:
        graph, (phase, key) = self._arena.graph, node
        if self._to is None and phase and self._arena.options[0].can_leave(key):
            return self._arena.options[phase - 1].ways_out.slots
        return graph.numbers([self._to]) if self._to and phase else np.zeros(0, dtype=np.intp)


class _Policy:
    """Plays by the values, and writes down what it did as a `Plan`."""

    def __init__(self, arena: Arena, states: States, values: Values, to: Cell | None) -> None:
        self._arena, self._states, self._values, self._to = arena, states, values, to
        self.heeds = frozenset(sentry.id for sentry in arena.game.state.sentries) - states.untracked
        self._table: dict[str, str] = {}
        self.plan = Plan(arena.calendar, sorted(states.untracked), self._table)
        self._nodes = {
            (n, world.doors, world.doused, key.taken): (n, key)
            for n, key in sorted(arena.nodes)[::-1]
            for world in [arena.moments[n].staged(key.toggled).state.world]
        }

    def clock(self, game: Game, step: int) -> Hashable:
        return self._arena.calendar.phase(game.ticks)

    def has_won(self, game: Game, step: int) -> bool:
        return has_arrived(self._to, game)

    def moves(self, game: Game, step: int) -> Sequence[Move]:
        moves = self.choose(game)[1]
        if len(moves) == 1 and game.refusal(moves[0]):
            return []  # A check did more than was planned for, and the move would be tried for ever.
        if moves:
            self._table[self.plan.position(game)] = " ".join(map(str, moves))
        return moves

    def choose(self, game: Game) -> tuple[float, list[Move]]:
        graph, world, player = self._arena.graph, game.state.world, game.state.player
        node = self._nodes.get(
            (self._arena.calendar.phase(game.ticks), world.doors, world.doused, world.taken)
        )
        if node is None or player.at not in graph.number or game.result != "playing":
            return 0, []
        posture, state = STANCES.index(player.stance) % graph.postures, self._states.of(game.state.memory)
        chance, choice = (
            self._values.best(node, posture, graph.number[player.at], state)
            if state is not None
            else (0, None)
        )
        return chance, with_stances(player.stance, [choice]) if chance and choice else []
