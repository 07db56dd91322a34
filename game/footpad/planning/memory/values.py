"""The best chance of winning from every position and state of memory, worked back from the goal.

Each tick and each unit of effort shave a hair off a chance. That makes the shorter of two equal plans the
better, and keeps a plan from waiting for ever.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from footpad.planning.memory import bundles
from footpad.planning.memory.arena import Arena, Node
from footpad.planning.memory.bundles import Bundle, Checked
from footpad.planning.memory.states import Chances, States
from footpad.planning.movement.graph import KINDS, SETTLE, SQUAT, STANCE_OF, STAND, Indexes
from footpad.planning.movement.layers import as_move
from footpad.planning.movement.options import HAND_EFFORT
from footpad.planning.movement.rehearsal import Key
from footpad.planning.movement.search import OVERHEAD
from footpad.rules.core.situation import Stance
from footpad.sim.moves import Move
from footpad.sim.verbs.table import action_word

_TICK, _EFFORT = 2.0**-44, 2.0**-48
_SETTLED = 1 + 2.0**-50

Choice = tuple[Stance | None, Move | None]


class _Offer(NamedTuple):
    """Some moves, their chances as [move, state], and how the nth of them is played."""

    bundle: Bundle
    chances: Chances
    choice: Callable[[int], Choice]


class Values:
    def __init__(
        self, arena: Arena, states: States, goal: Callable[[Node], Indexes], actions: Sequence[str]
    ) -> None:
        """`goal` gives the slots in which a node is won. `actions` can be tried anywhere."""
        self._arena, self._states, self._goal, self._actions = arena, states, goal, actions
        self._graph = graph = arena.graph
        self._shares = np.repeat(1 - _TICK - _EFFORT * np.array(graph.efforts), graph.size)[:, None]
        self._nothing = np.zeros((graph.postures * 2 * graph.size, states.count))
        self._scratch = np.empty((len(graph.landings), states.count))
        """Reused, since a fresh array of this size costs more in page faults than in filling."""
        self._chances: dict[Node, Chances] = {}
        """[posture and slot, state], as a tick begins."""
        self._leaps = {
            node: bundles.bundled_leaps(each.leaps, graph, states)
            for node, each in arena.nodes.items()
            if each.leaps
        }
        self._checked: dict[tuple[int, int], Checked] = {}
        self._tries: dict[tuple[int, int, str, int], Bundle] = {}
        self._shown: dict[Node, tuple[Chances, list[_Offer]]] = {}
        self.settled, self.work = False, 0

    def work_back(self, most_work: float, watch: Callable[[], None]) -> None:
        arena, sources = self._arena, defaultdict[Node, list[Node]](list)
        for (phase, key), exits in arena.nodes.items():
            for into in exits.layers(key):
                sources[arena.after(phase), into].append((phase, key))
        order = sorted(arena.nodes, key=lambda node: (-node[0], node[1]))
        stale = {node for node in order if len(self._goal(node))}
        while stale and self.work < most_work:
            for node in (node for node in order if node in stale):
                stale.remove(node)
                if self._improve(node):
                    stale.update(sources[node])
                self.work += self._graph.size * self._states.count + 4 * OVERHEAD
                watch()
        self.settled = not stale

    def best(self, node: Node, posture: int, cell: int, state: int) -> tuple[float, Choice]:
        """The best move from a cell, and its chance of leading to a win."""
        if node not in self._shown:
            self._shown = dict(list(self._shown.items())[-7:]) | {node: self._moves(node)}
        (free, offers), states = self._shown[node], self._states
        kinds = [kind for kind in range(KINDS) if kind != SETTLE]
        chances, choices = [states.ageing(free[kinds, cell])], [as_move(kind) for kind in kinds]
        for bundle, each, choice in offers:
            own = np.flatnonzero(bundle.origins == posture * 2 * self._graph.size + cell)
            chances.append(each[own])
            choices += map(choice, own.tolist())
        # The first round opens only once the first move is chosen.
        values = (
            states.new_round(np.vstack(chances))
            if node[0] == self._arena.game.ticks == 0
            else np.vstack(chances)
        )
        best = int(values[:, state].argmax())
        return float(values[best, state]), choices[best]

    def _improve(self, node: Node) -> bool:
        graph, chances, before = self._graph, self._nothing.copy(), self._chances.get(node, self._nothing)
        layer, (free, offers) = chances.reshape(graph.postures, 2 * graph.size, -1), self._moves(node)
        layer[STANCE_OF[SETTLE], graph.size :], free[SETTLE] = self._states.ageing(free[SETTLE]), 0
        layer[:, : graph.size] = self._states.ageing(free.max(axis=0))
        for bundle, each, _ in offers:
            bundle.offer(each, chances)
        layer[:, self._goal(node)] = 1
        if not (chances > before * _SETTLED).any():
            return False
        self._chances[node] = np.maximum(chances, before, out=chances)
        return True

    def _moves(self, node: Node) -> tuple[Chances, list[_Offer]]:
        """The moves that roll nothing, as [kind, cell left, state] and yet to be aged; and all the others."""
        (phase, key), graph, exits = node, self._graph, self._arena.nodes[node]
        offers = [self._leap(node)] if exits.leaps else []
        if not exits.walks:
            return np.zeros((KINDS, graph.size, self._states.count)), offers
        tick = self._arena.options[phase].tick(key.toggled)
        if (phase, key.toggled) not in self._checked:
            self._checked[phase, key.toggled] = bundles.checked_moves(tick, self._states)
        moves, bundle = self._checked[phase, key.toggled]
        landed = self._landed(phase, key).take(graph.landings, axis=0, out=self._scratch, mode="clip")
        for into, flat in exits.pickups.items():
            landed[flat] = self._landed(phase, into).take(graph.landings.take(flat), axis=0)
        for barred in (tick.hazards[0], *exits.withheld):
            landed[barred] = 0
        landed *= self._shares
        rolled = bundle.roll(landed.take(moves, axis=0))
        offers += self._act(node, landed, rolled)
        offers.append(
            _Offer(bundle, self._states.ageing(rolled), lambda n: as_move(int(moves[n]) // graph.size))
        )
        landed[moves] = 0
        return landed.take(graph.leaving, axis=0), offers

    def _landed(self, phase: int, key: Key) -> Chances:
        """The chances in a layer once everyone has looked, on the tick that a phase begins."""
        arena = self._arena
        chances = self._chances.get((arena.after(phase), key), self._nothing)
        return (
            chances
            if arena.moments[phase + 1].tick % arena.game.rules.world.round
            else self._states.new_round(chances)
        )

    def _leap(self, node: Node) -> _Offer:
        leaps, ends, efforts, bundle = self._leaps[node]
        landed = np.vstack([self._landed(node[0], key).take(slots, axis=0) for key, slots in ends])
        return _Offer(
            bundle, bundle.roll(landed * (1 - _TICK - _EFFORT * efforts)[:, None]), lambda n: leaps[n][-2:]
        )

    def _act(self, node: Node, landed: Chances, rolled: Chances) -> Iterator[_Offer]:
        """An action is a roll, and then a tick of standing still."""
        (phase, (toggled, _)), graph = node, self._graph
        for kind in (STAND, SQUAT) if self._actions else ():
            moves, checked = self._checked[phase, toggled]
            standing = self._nothing.copy()
            standing.reshape(graph.postures, 2, graph.size, -1)[:, 0] = landed[
                kind * graph.size : (kind + 1) * graph.size
            ]
            standing[checked.origins[moves // graph.size == kind]] = rolled[moves // graph.size == kind]
            for action in self._actions:
                if (phase, toggled, action, kind) not in self._tries:
                    numbers = self._arena.options[phase].action_checks(toggled, action) + STANCE_OF[kind]
                    self._tries[phase, toggled, action, kind] = bundles.bundled_action(
                        numbers, graph, self._states
                    )
                bundle, choice = (
                    self._tries[phase, toggled, action, kind],
                    (as_move(kind)[0], Move(action_word(action))),
                )
                chances = bundle.roll(standing.take(bundle.origins, axis=0) * (1 - _EFFORT * HAND_EFFORT))
                yield _Offer(bundle, chances, _always(choice))


def _always(choice: Choice) -> Callable[[int], Choice]:
    return lambda _: choice
