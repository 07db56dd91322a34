"""Every move on every tick, laid out once, so that chances can be worked back through them again and again.

When the patrols repeat, the last tick leads back to an earlier one. Otherwise the plan must end by the last.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from footpad.planning.movement.caches import MoveCache
from footpad.planning.movement.graph import Indexes
from footpad.planning.movement.options import Leap, Options
from footpad.planning.movement.rehearsal import Calendar, Key, Moment
from footpad.planning.movement.search import gazes_now
from footpad.sim.game import Game

Node = tuple[int, Key]
"""A phase, and a layer at its start."""


@dataclass(slots=True)
class Exits:
    """The ways out of a node, besides those that all layers with its doors share."""

    withheld: list[Indexes] = field(default_factory=list)
    pickups: dict[Key, list[int]] = field(default_factory=dict)
    """The flat indexes of the moves of the feet that end in each other layer."""
    leaps: list[Leap] = field(default_factory=list)
    walks: bool = False
    """Whether moves of the feet can be foreseen."""

    def layers(self, own: Key) -> list[Key]:
        """Those that they lead to."""
        return list(
            dict.fromkeys([*[own] * self.walks, *self.pickups, *(leap.end.key for leap in self.leaps)])
        )


class TooLarge(Exception):
    """There are more nodes than were allowed."""


class Arena:
    def __init__(
        self,
        game: Game,
        cache: MoveCache,
        rehearsal: tuple[list[Moment], Calendar],
        keys: Collection[Key] | None,
        most_nodes: int,
        watch: Callable[[], None],
    ) -> None:
        """With `keys`, only those layers are laid out."""
        self.game, self.cache, self.graph = game, cache, cache.graph
        self.moments, self.calendar = rehearsal
        self.first: Node = 0, self.moments[0].outset.key
        self.options = [Options(cache, before, after) for before, after in pairwise(self.moments)]
        self.options[0] = Options(
            cache, self.moments[0], self.moments[1], {self.first[1].toggled: gazes_now(game)}
        )
        self.whole = keys is None
        """No way of working doors and taking loot was left out."""
        self.nodes: dict[Node, Exits] = {}
        seen, waiting = {self.first}, [self.first]
        while waiting:
            phase, key = node = waiting.pop()
            self.nodes[node] = exits = self._exits(phase, key)
            if len(self.nodes) > most_nodes:
                raise TooLarge
            for into in exits.layers(key):
                onward = self.after(phase), into
                if onward not in seen and (keys is None or into in keys):
                    seen.add(onward)
                    waiting += [onward] * (self.moments[phase + 1].finder(into) is None)
            watch()

    def after(self, phase: int) -> int:
        return self.calendar.phase(self.calendar.start + phase + 1)

    def rolls(self, actions: Collection[str]) -> set[int]:
        """The number of every check that some move asks for, and of these actions anywhere."""
        numbers = {check for exits in self.nodes.values() for leap in exits.leaps for check in leap.checks}
        for phase, toggled in {
            (phase, key.toggled) for (phase, key), exits in self.nodes.items() if exits.walks
        }:
            options = self.options[phase]
            arrays = [part.checks for part in options.tick(toggled).hazards[1]]
            arrays += [
                options.action_checks(toggled, action) + crouched for action in actions for crouched in (0, 1)
            ]
            numbers.update(np.unique(np.concatenate([[0], *(array.ravel() for array in arrays)])).tolist())
        return numbers - {0}

    def _exits(self, phase: int, key: Key) -> Exits:
        if phase == self.calendar.phases:
            return Exits()
        options, graph = self.options[phase], self.graph
        postures = list(range(graph.postures))
        leaps = options.leaps(key, lambda slot: postures if slot < graph.size else [1], lambda *leap: True)
        exits = Exits(options.withheld(key), {}, list(leaps), not options.unforeseen(key))
        self.whole &= exits.walks
        for edge in options.onto_loot(key) if exits.walks else ():
            if (taken := options.loot_after(key, edge)) != key.taken:
                exits.pickups.setdefault(Key(key.toggled, taken), []).append(
                    edge.kind * graph.size + edge.end
                )
        return exits
