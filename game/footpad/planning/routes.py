"""Route odds for the window: the safest timed way to any cell, and how often each cell is watched."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from footpad.planning.lone_solver import search_box
from footpad.planning.memory import policy
from footpad.planning.movement.graph import Box, Scores
from footpad.planning.movement.layers import Position
from footpad.planning.movement.rehearsal import Key, Moment
from footpad.planning.movement.risk import NEVER, RISK_SHIFT
from footpad.planning.movement.search import Search, promise
from footpad.planning.party.alone import alone
from footpad.planning.party.column_route import column_route
from footpad.planning.plan import Route
from footpad.planning.scouting.scouting import scout
from footpad.planning.solution import unable_to_plan
from footpad.sim.actions.belongings import loot_at
from footpad.sim.game import Game
from footpad.sim.minds.beat import Pose
from footpad.sim.queries.explain import sight_map
from footpad.sim.senses.sense import Sight
from footpad.sim.state.members import followers
from footpad.space.cells import Cell

PATIENCE = 24
"""Ticks longer than the direct walk that a previewed route may take."""
_MARGIN = 6
_SNAP = 8
_SMALL_MAP = 1200
_LAYERS = 3
_EFFORT = 0.25


class Planner:
    """Answers for one moment of one game. Each answer makes the next one quicker."""

    def __init__(self, game: Game) -> None:
        self._game = game.copy()
        # Traces that were left earlier are beyond a route's help, and must not keep the player from being
        # shown one.
        self._game.state.ghost = False
        self._arrivals: dict[tuple[Box, bool], _Arrivals] = {}
        self._as_party = game.survey.sneaks_as_party
        self._column = followers(game) if self._as_party else []

    def route_to(self, cell: Cell) -> Route | None:
        """The safest way there within `PATIENCE`, the soonest among equals; None if all are noticed.

        The way out of the level may take longer. Only a way to loot or to an exit goes by loot for choice.
        """
        game, at = self._game, self._game.state.player.at
        direct = None if cell == at or unable_to_plan(game) else game.space.path(at, cell)
        if direct is None:
            return None
        box = self._box((*direct.cells, *(each.at for each in self._column)))
        longest = len(direct.cells) + PATIENCE
        if self._column and (route := column_route(game, direct.cells, box, longest, _LAYERS)):
            return route
        asked = box, loot_at(game, cell) is not None or (cell in game.exits and bool(game.loot_left))
        if asked not in self._arrivals or self._as_party:
            self._arrivals[asked] = _Arrivals(self._lone_view(direct.cells), *asked)
        route = self._arrivals[asked].route_to(cell, longest)
        if route and self._as_party:
            route = Route.to(cell, game, route.moves)
        elif cell in game.exits and not (self._as_party or game.loot_left):
            out = None if route and route.chance == 1 else self._way_out
            route = out if out and out.cells[-1] == cell and out.beats(route) else route
        return route if route and route.chance else None

    @cached_property
    def _way_out(self) -> Route | None:
        """The hint may go far round or wait long, and the way to the exit must not deny it."""
        return scout(Search(self._game, search_box(self._game, 1))).route

    def _lone_view(self, direct: tuple[Cell, ...]) -> Game:
        """A member goes round those who wait, unless they fill the way."""
        game = self._game
        if not self._as_party:
            return game
        waiting = {each.at for each in game.state.actors.subjects[1:]}
        return alone(
            game, game.state.player, round_others=bool(game.space.path(direct[0], direct[-1], waiting))
        )

    def _box(self, way: tuple[Cell, ...]) -> Box:
        """A box round the direct way, snapped so that nearby questions share one search."""
        space = self._game.space
        if space.width * space.height <= _SMALL_MAP:
            return 0, 0, space.width, space.height
        xs, ys = zip(*way, strict=True)
        low = [max(0, (min(axis) - _MARGIN) // _SNAP * _SNAP) for axis in (xs, ys)]
        high = [((max(axis) + _MARGIN) // _SNAP + 1) * _SNAP for axis in (xs, ys)]
        return low[0], low[1], min(high[0], space.width), min(high[1], space.height)


class _Errand(Search):
    """A search with no use for loot. The layers that take none come first, and are never crowded out."""

    def _sift(self, layers: dict[Key, Scores]) -> dict[Key, Scores]:
        kept, had = super()._sift(layers), self.first.outset.key.taken
        ranked = sorted(kept, key=promise)
        plain = [key for key in ranked if key.taken == had]
        laden = [key for key in ranked if key.taken != had]  # A chest may stand in the only way.
        return {key: kept[key] for key in plain[:_LAYERS] + laden[: max(1, _LAYERS - len(plain))]}


class _Arrivals:
    """A search that remembers when each cell was first reached at its safest."""

    def __init__(self, game: Game, box: Box, wants_loot: bool) -> None:
        self._wants_loot = wants_loot
        self._search = search = (
            Search(game, box, most_layers=_LAYERS, seeks_exit=False)
            if wants_loot
            else _Errand(game, box, seeks_exit=False)
        )
        self._risks = np.full(search.graph.size, NEVER >> RISK_SHIFT)
        self._bests: dict[int, list[tuple[int, Position]]] = {}

    def route_to(self, cell: Cell, longest: int) -> Route | None:
        search = self._search
        number = search.graph.number[cell]
        while search.layers and search.ticks < longest and self._risks[number]:
            search.advance()
            self._note_arrivals()
        in_time = [best for best in self._bests.get(number, ()) if best[0] <= longest]
        route = Route.to(cell, search.game, search.moves(in_time[-1][1], in_time[-1][0])) if in_time else None
        route = route if route and route.chance else None
        if (route is None or route.chance < 1) and policy.may_need_plan(search):
            planned = policy.best_plan(
                search, repeats_within=0, horizon=longest, layers=[search.keys], to=cell, effort=_EFFORT
            )
            if planned.route and planned.route.beats(route):
                return planned.route
        return route

    def _note_arrivals(self) -> None:
        search, size = self._search, self._search.graph.size
        # Of layers that reach a cell as safely, the first has it.
        for key in sorted(search.layers, key=promise) if self._wants_loot else search.layers:
            layer = search.layers[key]
            risks = layer[:, :size].min(axis=0) >> RISK_SHIFT
            for number in np.flatnonzero(risks < self._risks).tolist():
                position = Position(key, int(layer[:, number].argmin()), number)
                self._bests.setdefault(number, []).append((search.ticks, position))
            np.minimum(self._risks, risks, out=self._risks)


@dataclass(frozen=True, slots=True)
class Danger:
    """The next so many ticks, if nobody is disturbed."""

    share: dict[Cell, float]
    """For each cell, the share of those ticks on which someone would see or glimpse the player there."""
    moments: tuple[tuple[dict[Cell, Sight], dict[int, Pose]], ...]

    def at(self, offset: int) -> tuple[dict[Cell, Sight], dict[int, Pose]]:
        """The watched cells and each sentry's pose, this many ticks from now."""
        return self.moments[min(max(offset, 0), len(self.moments) - 1)]


def danger(game: Game, ticks: int = 60) -> Danger:
    moment, moments, watched = Moment.first(game), [], Counter[Cell]()
    for _ in range(ticks + 1):
        sights: dict[Cell, Sight] = {}
        for sentry in moment.active:
            for cell, sight in sight_map(moment.game, sentry).items():
                if sight != "nothing" and sights.get(cell) != "plain":
                    sights[cell] = sight
        watched.update(sights.keys())
        moments.append((sights, {sentry.id: Pose(sentry.at, sentry.facing) for sentry in moment.active}))
        moment = moment.next()
    return Danger({cell: count / len(moments) for cell, count in watched.items()}, tuple(moments))
