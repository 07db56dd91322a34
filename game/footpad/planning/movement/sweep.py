"""One tick of the search: every move from every spot."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from footpad.planning.movement.caches import Hazards, MoveCache
from footpad.planning.movement.gaze import Gaze
from footpad.planning.movement.graph import (
    CREEP,
    KINDS,
    SETTLE,
    SQUAT,
    STAND,
    UPRIGHT_KINDS,
    WAS_CROUCHED,
    Edge,
    Scores,
)
from footpad.planning.movement.hazards import Tick
from footpad.planning.movement.layers import JUMPED, Jump, Key, Place, Win, blank, spell
from footpad.planning.movement.rehearsal import Moment
from footpad.planning.movement.risk import CODE_BITS, CODE_MASK, NEVER, RISK_SHIFT, risk
from footpad.sim.actions import attempts
from footpad.sim.moves import Move
from footpad.sim.queries.preview import hope_for_the_best
from footpad.sim.state.placing import bits
from footpad.sim.state.state import Watch
from footpad.sim.verbs import walking

_HAND_EFFORT = 3 << CODE_BITS


class Sweep:
    """Moves of the feet go by arrays. The few that change layers are looked at one by one."""

    def __init__(
        self, atlas: MoveCache, before: Moment, after: Moment, gazes: Mapping[int, Mapping[int, Gaze]]
    ) -> None:
        """`gazes` are the last tick's, by changed doors and then by sentry."""
        self._atlas, self._graph, self._before, self._after, self._gazes = (
            atlas,
            atlas.graph,
            before,
            after,
            gazes,
        )
        self._game = before.game
        self._steal = next(
            (action.name for action in before.game.rules.actions if action.aim == "loot"), None
        )
        self._ticks: dict[tuple[int, int, int], Tick] = {}
        self._hazards: dict[int, Hazards] = {}
        self._leaps: list[tuple[Place, int, Jump]] = []
        self.layers: dict[Key, Scores] = {}
        self.jumps: dict[Place, Jump] = {}
        self.dropped = False

    def run(self, layers: Mapping[Key, Scores]) -> None:
        for key, layer in layers.items():
            if self._after.opened & self._after.shut_by_route(key.toggled):
                self.dropped = True  # A sentry would open that door again, which the rehearsal cannot show.
            else:
                self.layers[key] = self._move(key, layer)
        for key, layer in layers.items():
            self._work_doors(key, layer)
            self._steal_loot(key, layer)
        for spot, score, jump in self._leaps:
            if spot.key not in self.layers:
                self.layers[spot.key] = blank(self._graph)
            if score < self.layers[spot.key].item(int(spot.crouched), spot.slot):
                self.layers[spot.key][int(spot.crouched), spot.slot], self.jumps[spot] = score, jump

    def gazes(self) -> dict[int, dict[int, Gaze]]:
        return {tick.ended: {gaze.sentry: gaze for gaze in tick.gazes} for tick in self._ticks.values()}

    def wins(self, key: Key, layer: Scores, ticks: int) -> Iterator[Win]:
        """The ways to step on to an exit with all the loot."""
        everything = self._game.survey.all_loot
        if self._game.state.pockets_owed or (everything & ~key.taken).bit_count() > 1:
            return
        for edge in self._graph.leaving if key.taken == everything else self._graph.leaving_over_loot:
            for origin, score in self._origins(key, layer, edge):
                if self._loot_after(key, edge) == everything and self._tick(key.toggled).can_step(
                    edge, leaving=True
                ):
                    score += int(self._graph.toll[edge.kind])
                    yield Win(score >> RISK_SHIFT, ticks, score, Jump(origin, *spell(edge.kind)))

    def _tick(self, toggled: int, acted: int | None = None, ended: int | None = None) -> Tick:
        acted = toggled if acted is None else acted
        masks = toggled, acted, acted if ended is None else ended
        if masks not in self._ticks:
            self._ticks[masks] = Tick(self._atlas, self._before, self._after, self._gazes[toggled], *masks)
        return self._ticks[masks]

    def _move(self, key: Key, layer: Scores) -> Scores:
        graph, size = self._graph, self._graph.size
        if key.toggled not in self._hazards:
            self._hazards[key.toggled] = self._tick(key.toggled).hazards()
        forbidden, charged, charges = self._hazards[key.toggled]
        scores = np.minimum(layer[0], layer[1]).take(graph.source)
        flat = scores.reshape(-1)
        flat[charged] = (layer.take(graph.source.take(charged), axis=1) + charges).min(axis=0)
        flat[forbidden] = NEVER
        scores += graph.toll[:, None]
        self._hold_doors(key, layer, scores)
        self._pick_up(key, scores)
        moved = blank(graph)
        scores[UPRIGHT_KINDS].min(axis=0, out=moved[0, :size])
        scores[SQUAT:CREEP].min(axis=0, out=moved[1, :size])
        scores[CREEP:].min(axis=0, out=moved[1, size:])
        return moved

    def _origins(self, key: Key, layer: Scores, edge: Edge) -> Iterator[tuple[Place, int]]:
        slot = edge.start + (self._graph.size if edge.kind == SETTLE else 0)
        for crouched in (0, 1):
            if (score := layer.item(crouched, slot)) < NEVER:
                yield Place(key, bool(crouched), slot), score & ~CODE_MASK

    def _leap(self, key: Key, edge: Edge, score: int, origin: Place, move: Move | None = None) -> None:
        if score < NEVER:
            stance, step = spell(edge.kind)
            spot = Place(key, edge.kind >= SQUAT, edge.end + (self._graph.size if edge.kind >= CREEP else 0))
            self._leaps.append((spot, score | JUMPED, Jump(origin, stance, move or step)))

    def _loot_after(self, key: Key, edge: Edge) -> int:
        taken, loot_at = key.taken, self._game.survey.loot_at
        for number in (edge.through, edge.end) if edge.start != edge.end else ():
            if number is not None and (cell := self._graph.cells[number]) in loot_at:
                guarded = self._steal and walking.must_steal(self._before.staged(key.toggled), cell)
                taken |= 0 if guarded else 1 << loot_at[cell]
        return taken

    def _pick_up(self, key: Key, scores: Scores) -> None:
        for index, edges in enumerate(self._graph.over_loot):
            for edge in () if key.taken >> index & 1 else edges:
                score = scores.item(edge.kind, edge.end)
                if score < NEVER and (taken := self._loot_after(key, edge)) != key.taken:
                    scores[edge.kind, edge.end] = NEVER
                    self._leap(
                        Key(key.toggled, taken),
                        edge,
                        score,
                        Place(key, bool(score & WAS_CROUCHED), edge.start),
                    )

    def _hold_doors(self, key: Key, layer: Scores, scores: Scores) -> None:
        """A door that would swing shut behind a sentry stays open if the player is in it."""
        graph = self._graph
        for index in bits(self._before.swinging & ~self._after.own_doors & ~key.toggled):
            inside = graph.numbers(self._game.space.doors[index].blocks)
            tick = self._tick(key.toggled, key.toggled, key.toggled | 1 << index)
            for edge in graph.edges(graph.arriving(slice(0, KINDS), inside)):
                scores[edge.kind, edge.end] = NEVER
                for origin, score in self._origins(key, layer, edge):
                    if tick.can_step(edge):
                        score += tick.charge(edge, origin.crouched) + int(graph.toll[edge.kind])
                        self._leap(Key(tick.ended, self._loot_after(key, edge)), edge, score, origin)

    def _standing(
        self, key: Key, layer: Scores, cells: Iterable[int], into: Key
    ) -> Iterator[tuple[Edge, Place, int]]:
        """Ways to spend the tick on one of these cells, unless the layer `into` has a better score there."""
        rivals = self.layers.get(into)
        for number in cells:
            for was_crouched in (0, 1):
                score = layer.item(was_crouched, number)
                for crouched, kind in enumerate((STAND, SQUAT)) if score < NEVER else ():
                    least = (score & ~CODE_MASK) + _HAND_EFFORT + (crouched << CODE_BITS)
                    if rivals is None or least | JUMPED < rivals.item(crouched, number):
                        edge = Edge(kind, number, None, number, 0, frozenset())
                        yield edge, Place(key, bool(was_crouched), number), least

    def _work_doors(self, key: Key, layer: Scores) -> None:
        open_doors, game = self._before.doors(key.toggled), self._game
        for index, handles in self._graph.handles.items():
            into, is_open = Key(key.toggled ^ 1 << index, key.taken), open_doors >> index & 1
            if is_open and (self._before.swinging >> index & 1 or index in self._before.doorways_in_use):
                continue
            for edge, origin, score in self._standing(key, layer, handles, into):
                tick = self._tick(key.toggled, into.toggled)
                if edge.kind == SQUAT or not tick.heard(self._graph.cells[edge.end], game.world.door_noise):
                    move = Move("shut" if is_open else "open", index + 1)
                    self._leap(into, edge, score + tick.charge(edge, origin.crouched), origin, move)

    def _steal_loot(self, key: Key, layer: Scores) -> None:
        for index, cell in enumerate(self._game.level.loot if self._steal else ()):
            into, move = Key(key.toggled, key.taken | 1 << index), Move(self._steal or "")
            cells = self._graph.numbers([cell] if into != key else []).tolist()
            for edge, origin, score in self._standing(key, layer, cells, into):
                attempt, rules = self._draft(move, edge, origin), self._game.rules
                if attempt.refusal is None:
                    minder = (
                        attempt.parties.target if rules.needs_check(move.verb, attempt.situation) else None
                    )
                    score += risk(hope_for_the_best(self._game, move.verb, attempt.situation)[1])
                    score += self._tick(key.toggled).charge(
                        edge, origin.crouched, excused=minder.id if minder else None
                    )
                    self._leap(into, edge, score, origin, move)

    def _draft(self, move: Move, edge: Edge, origin: Place) -> attempts.Attempt:
        game, cell = self._before.staged(origin.key.toggled).copy(), self._graph.cells[edge.end]
        game.state.player.at, game.state.stance = cell, "crouch" if edge.kind == SQUAT else "walk"
        for number, gaze in self._gazes[origin.key.toggled].items():
            game.state.sentries[number - 1].watch = Watch(
                None, True, gaze.zone(origin.crouched, cell) == "near"
            )
        return attempts.draft(game, move)
