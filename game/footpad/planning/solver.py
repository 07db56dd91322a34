"""The best ghost route through a level, with its exact chance."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import dist, lcm

import numpy as np

from footpad.errors import FootpadError
from footpad.planning.barriers import Barrier, barriers
from footpad.planning.movement.graph import Box
from footpad.planning.movement.risk import NEVER
from footpad.planning.movement.search import Search
from footpad.sim.events import Moved
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.preview import Check, Preview, preview
from footpad.sim.state.state import PLAYER
from footpad.space.cells import Cell

# Work is counted in cells swept, not in seconds, so that every machine gives the same answer.
_WORK_TO_IMPROVE = 4_000_000
_WORK_TO_PROVE = 20_000_000
_PROVABLE_PERIOD = 1_000
_WORK_TO_FIND = 60_000_000
_LONGEST = 8_000
_WHOLE_MAP = 40_000
_MARGIN = 16


@dataclass(frozen=True, slots=True)
class Route:
    """Moves, with the chance that they go unnoticed and each check on the way."""

    moves: tuple[Move, ...]
    chance: Fraction
    ticks: int
    checks: tuple[Check, ...]
    cells: tuple[Cell, ...]

    @classmethod
    def of(cls, game: Game, moves: list[Move], ahead: Preview | None = None) -> "Route":
        """The engine itself walks the moves, so the odds never rest on the search being right."""
        ahead = ahead or preview(game, moves)
        steps = [event.end for event in ahead.events if isinstance(event, Moved) and event.who == PLAYER]
        ticks = ahead.game.ticks - game.ticks
        return cls(tuple(moves), ahead.chance, ticks, ahead.checks, (game.state.player.at, *steps))

    @property
    def words(self) -> str:
        """The moves as `footpad run --moves` takes them."""
        return " ".join(map(str, self.moves))


@dataclass(frozen=True, slots=True)
class Solution:
    route: Route | None
    exact: bool
    """No route does better. Otherwise `caveats` says why that is not known."""
    caveats: tuple[str, ...] = ()
    barriers: tuple[Barrier, ...] = ()
    """With no route: what bars the way."""

    @property
    def chance(self) -> Fraction:
        return self.route.chance if self.route else Fraction(0)


def unable_to_plan(game: Game) -> str | None:
    """Why no route can be planned from here, if none can."""
    state = game.state
    if state.result != "playing":
        return "the game is over"
    if state.dragging is not None or state.hostage is not None or state.gripping is not None:
        return "your hands are full"
    return None


def solve(
    game: Game,
    *,
    effort: float = 1,
    quiet: bool = False,
    watch: Callable[[Search], None] | None = None,
) -> Solution:
    """Search from the game's present moment. `effort` scales how long it looks before giving up.

    With `quiet`, the route must end before any sentry is disturbed by what has been done already.
    `watch` is called after each tick of the search, and may raise to stop it.
    """
    if not game.level.exits:
        raise FootpadError(f"{game.level.name}: the map has no exit. Put a > on it.")
    if reason := unable_to_plan(game):
        return Solution(None, False, (f"No route is planned while {reason}.",))
    search = Search(game, _box(game, effort), most_layers=max(8, int(64 * effort)))
    dice, reached = search.frame.used_dice, dict[int, np.ndarray]()
    # Going on after the first route pays best when the patrols repeat soon enough to prove a route the best.
    period = lcm(game.world.round, *(len(beat.poses) for beat in game.survey.beats))
    repeats = period <= _PROVABLE_PERIOD * effort and search.frame.signature is not None
    once_found = _WORK_TO_PROVE if repeats else _WORK_TO_IMPROVE
    while search.layers and not (search.win and search.win.risk == 0):
        spent = search.work > effort * (once_found if search.win else _WORK_TO_FIND)
        if spent or search.ticks >= _LONGEST or (quiet and search.frame.disturbed):
            break
        search.advance()
        for key, layer in () if search.win else search.layers.items():
            reached[key.taken] = np.logical_or(reached.get(key.taken, False), (layer < NEVER).any(axis=0))
        if watch:
            watch(search)
    return _conclude(search, reached, uses_dice=search.frame.used_dice != dice)


def _box(game: Game, effort: float) -> Box | None:
    """On a very large map, only the part round the start, the loot and the nearest exit."""
    space, at = game.space, game.state.player.at
    if space.width * space.height <= _WHOLE_MAP * effort:
        return None
    goals = (*game.level.loot, min(sorted(game.level.exits), key=lambda cell: dist(cell, at)))
    ways = [cell for goal in goals if (path := space.path(at, goal)) for cell in path.cells]
    xs, ys = zip(at, *ways, strict=True)
    low = max(0, min(xs) - _MARGIN), max(0, min(ys) - _MARGIN)
    return *low, min(space.width, max(xs) + _MARGIN), min(space.height, max(ys) + _MARGIN)


def _conclude(search: Search, reached: dict[int, np.ndarray], *, uses_dice: bool) -> Solution:
    game, win, route, caveats = search.game, search.win, None, []
    if win:
        route = Route.of(game, search.winning_moves())
    certain = route is not None and route.chance == 1
    if uses_dice:
        caveats.append(
            f"Some sentries use dice. This is an estimate, for where they go with seed {game.seed}."
        )
    if route and not route.chance:
        route = None
        caveats.append(
            "The sentries would not keep to what was foreseen, so there may be a route all the same."
        )
    if search.layers and not certain:
        caveats.append(f"The search was cut short at {search.ticks} ticks. A longer route may be safer.")
    if search.dropped and not certain:
        caveats.append("Not every mix of doors and loot was tried. Another may be safer.")
    if search.graph.void < game.space.standable.sum() and not certain:
        caveats.append("The map is large, and only the part near the direct way was searched.")
    exact = not caveats
    if search.dropped and certain:
        caveats.append("Not every mix of doors and loot was tried. Another may be as safe and shorter.")
    return Solution(route, exact, tuple(caveats), () if route else barriers(search, reached))
