"""What the player can do on one tick: the moves that stay in a layer, and those that leave it."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from footpad.planning.movement import minding
from footpad.planning.movement.caches import MoveCache
from footpad.planning.movement.gaze import Gaze
from footpad.planning.movement.graph import KINDS, SQUAT, STANCE_OF, STAND, Edge, Indexes, WaysOut
from footpad.planning.movement.hazards import Tick
from footpad.planning.movement.layers import Position, as_move
from footpad.planning.movement.rehearsal import Key, Moment
from footpad.rules.core.situation import Stance
from footpad.sim.moves import Move
from footpad.sim.verbs import handling, walking
from footpad.sim.verbs.table import action_word
from footpad.space.cells import Cell, bits

HAND_EFFORT = 3

Wanted = Callable[[Position, Position, int], bool]
"""Whether a leap from one position to another, with this effort, is worth working out."""


class Leap(NamedTuple):
    """A move that is looked at by itself, since it changes a door or a lamp, or takes loot by hand."""

    origin: Position
    end: Position
    effort: int
    checks: tuple[int, ...]
    """In the order rolled."""
    acts: bool
    """The first of those is the roll for an action."""
    stance: Stance | None
    move: Move | None


class Options:
    def __init__(
        self,
        cache: MoveCache,
        before: Moment,
        after: Moment,
        gazes: Mapping[int, Mapping[int, Gaze]] | None = None,
    ) -> None:
        """`gazes` are the last tick's, by changed doors and then by sentry.

        Any that are missing are worked out.
        """
        self.cache, self.graph, self.before, self.after = cache, cache.graph, before, after
        self._game, self._gazes = before.game, dict(gazes or {})
        self._steals = [action.name for action in before.game.rules.actions if action.aim == "loot"]
        self._ticks: dict[tuple[int, int, int], Tick] = {}

    def tick(self, toggled: int, acted: int | None = None, ended: int | None = None) -> Tick:
        """The masks are the doors changed as the tick begins, once the player has acted, and at its end."""
        acted = toggled if acted is None else acted
        masks = toggled, acted, acted if ended is None else ended
        if masks not in self._ticks:
            self._ticks[masks] = self._new_tick(self.earlier(toggled), *masks)
        return self._ticks[masks]

    def _new_tick(self, earlier: Mapping[int, Gaze], toggled: int, acted: int, ended: int) -> Tick:
        return Tick(self.cache, self.before, self.after, earlier, acted, ended)

    def earlier(self, toggled: int) -> Mapping[int, Gaze]:
        if toggled not in self._gazes:
            self._gazes[toggled] = {gaze.sentry: gaze for gaze in self.cache.gazes.of(self.before, toggled)}
        return self._gazes[toggled]

    def gazes(self) -> dict[int, dict[int, Gaze]]:
        """This tick's, for the next."""
        return {tick.ended: {gaze.sentry: gaze for gaze in tick.gazes} for tick in self._ticks.values()}

    def unforeseen(self, key: Key) -> bool:
        """A sentry would open a door that the route has shut, which the rehearsal cannot show."""
        return bool(self.after.opened & self.after.shut_by_route(key.toggled))

    def can_leave(self, key: Key) -> bool:
        return not (self._game.survey.needed_loot & ~key.taken or self.before.world.pocketed)

    @property
    def ways_out(self) -> WaysOut:
        return self.graph.ways_out(self._game.exits)

    def withheld(self, key: Key) -> list[Indexes]:
        """Moves that the arrays would get wrong: past the exit, or into a door that is swinging shut."""
        doorways = [
            self.graph.arriving(slice(0, KINDS), self._doorway(index)) for index in self._shutting(key)
        ]
        return [*doorways, self.ways_out.past] if self.can_leave(key) else doorways

    def onto_loot(self, key: Key) -> Iterator[Edge]:
        return (
            edge
            for index, edges in enumerate(self.graph.over_loot)
            if not key.taken >> index & 1
            for edge in edges
        )

    def loot_after(self, key: Key, edge: Edge) -> int:
        taken, loot_at = key.taken, self._game.survey.loot_at
        for number in (edge.through, edge.end) if edge.start != edge.end else ():
            if number is not None and (cell := self.graph.cells[number]) in loot_at:
                guarded = self._steals and walking.must_steal(self.before.staged(key.toggled), cell)
                taken |= 0 if guarded else 1 << loot_at[cell]
        return taken

    def leaps(self, key: Key, held: Callable[[int], list[int]], wanted: Wanted) -> Iterator[Leap]:
        """`held` gives the postures in which the player can be in a slot."""
        yield from self._hold_doors(key, held, wanted)
        yield from self._work_doors(key, held, wanted, self.graph.handles)
        yield from self._douse(key, held, wanted)
        yield from self._steal(key, held, wanted)

    def by_hand(self, origin: Position, wanted: Wanted) -> Iterator[Leap]:
        """The leaps from one position that work a door or steal."""

        def held(slot: int) -> list[int]:
            return [origin.posture] * (slot == origin.slot)

        near = bits(self.graph.doors_at.get(origin.slot, 0))
        yield from self._work_doors(
            origin.key, held, wanted, {n: self.graph.handles.get(n, []) for n in near}
        )
        yield from self._steal(origin.key, held, wanted)

    def _shutting(self, key: Key) -> list[int]:
        return bits(self.before.world.swinging & ~self.after.world.doors & ~key.toggled)

    def _doorway(self, index: int) -> Indexes:
        return self.graph.numbers(self._game.space.doors[index].blocks)

    def _hold_doors(self, key: Key, held: Callable[[int], list[int]], wanted: Wanted) -> Iterator[Leap]:
        """A door that would swing shut behind a sentry stays open if the player is in it."""
        graph = self.graph
        for index in self._shutting(key):
            for edge in graph.edges(graph.arriving(slice(0, KINDS), self._doorway(index))):
                slot, effort = int(graph.source[edge.kind, edge.end]), graph.efforts[edge.kind]
                for posture in held(slot):
                    tick = self.tick(key.toggled, key.toggled, key.toggled | 1 << index)
                    origin = Position(key, posture, slot)
                    end = Position(Key(tick.ended, self.loot_after(key, edge)), *graph.landing(edge))
                    if (
                        wanted(origin, end, effort)
                        and tick.can_step(edge)
                        and (checks := tick.checks(edge, posture)) is not None
                    ):
                        yield Leap(origin, end, effort, checks, False, *as_move(edge.kind))

    def _standing(
        self, key: Key, cells: list[int], into: Key, held: Callable[[int], list[int]], wanted: Wanted
    ) -> Iterator[tuple[Edge, Position, Position, int]]:
        """Ways to spend the tick on one of these cells."""
        for number in cells:
            for posture in held(number):
                for kind in (STAND, SQUAT):
                    origin, end = Position(key, posture, number), Position(into, STANCE_OF[kind], number)
                    if wanted(origin, end, effort := HAND_EFFORT + self.graph.efforts[kind]):
                        yield Edge(kind, number, None, number, 0, frozenset()), origin, end, effort

    def _work_doors(
        self, key: Key, held: Callable[[int], list[int]], wanted: Wanted, doors: Mapping[int, list[int]]
    ) -> Iterator[Leap]:
        open_doors = self.before.doors(key.toggled)
        for index, handles in doors.items():
            into, is_open = Key(key.toggled ^ 1 << index, key.taken), open_doors >> index & 1
            if not self.before.can_work(index, is_open):
                continue
            for edge, origin, end, effort in self._standing(key, handles, into, held, wanted):
                tick, loudness = (
                    self.tick(key.toggled, into.toggled),
                    handling.door_loudness(self._game, edge.kind == SQUAT),
                )
                heard = loudness and tick.heard(self.graph.cells[edge.end], loudness)
                if not heard and (checks := tick.checks(edge, origin.posture)) is not None:
                    move = Move("shut" if is_open else "open", index + 1)
                    yield Leap(origin, end, effort, checks, False, as_move(edge.kind)[0], move)

    def _douse(self, key: Key, held: Callable[[int], list[int]], wanted: Wanted) -> Iterator[Leap]:
        before, graph = self.before, self.graph
        for index in bits(before.outset.lamps & ~before.doused(key.toggled)):
            into = Key(key.toggled | before.lamp_bit(index), key.taken)
            for edge, origin, end, effort in self._standing(key, graph.by_lamp[index], into, held, wanted):
                if self._at_hand(key, graph.cells[edge.end], index):
                    checks = self.tick(key.toggled, into.toggled).checks(edge, origin.posture)
                    if checks is not None:
                        yield Leap(origin, end, effort, checks, False, as_move(edge.kind)[0], Move("douse"))

    def _at_hand(self, key: Key, cell: Cell, lamp: int) -> bool:
        return handling.lamp_at_hand(self.before.staged(key.toggled), cell) == lamp

    def _steal(self, key: Key, held: Callable[[int], list[int]], wanted: Wanted) -> Iterator[Leap]:
        rules, table, memory = self._game.rules, self.cache.checks, self._game.state.memory
        for index, cell in enumerate(self._game.level.loot if self._steals else ()):
            into = Key(key.toggled, key.taken | 1 << index)
            cells = self.graph.numbers([cell] if into != key else []).tolist()
            for edge, origin, end, effort in self._standing(key, cells, into, held, wanted):
                for action in self._steals:
                    game = self.before.staged(key.toggled)
                    ask = minding.ask_at(game, self.earlier(key.toggled), action, cell, origin.posture)
                    number = table.number(ask) + STANCE_OF[edge.kind]
                    situation = table.situation(
                        number, game.recollect_from(memory, game.state.player.id, ask.sentry)
                    )
                    excused = ask.sentry if rules.needs_check(action, situation) else None
                    if (checks := self.tick(key.toggled).checks(edge, origin.posture, excused)) is not None:
                        yield Leap(
                            origin,
                            end,
                            effort,
                            (number, *checks),
                            True,
                            as_move(edge.kind)[0],
                            Move(action_word(action)),
                        )

    def action_checks(self, toggled: int, action: str) -> Indexes:
        """[posture before, cell]: the number of the roll for an action that can be tried anywhere."""
        game = self.before.staged(toggled)
        nobody = self.cache.checks.number(minding.unminded(game, action))
        numbers, nearest = (
            np.full((self.graph.postures, self.graph.size), nobody),
            np.full(self.graph.size, np.inf),
        )
        for gaze in self.cache.gazes.of(self.before, toggled):
            claims, checks = minding.minded(
                self.cache, game, gaze, self.earlier(toggled)[gaze.sentry], action
            )
            numbers, nearest = np.where(claims < nearest, checks, numbers), np.minimum(claims, nearest)
        return numbers
