"""The best ghost plan for one sneak that only walks, steals and works doors and lamps."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import dist

from footpad.planning.barriers import in_pockets
from footpad.planning.bounds.limits import Limits
from footpad.planning.bounds.patrols import KNOWN_TICKS
from footpad.planning.left_out import left_out, remembers
from footpad.planning.movement.graph import Box
from footpad.planning.movement.risk import NEVER, risk
from footpad.planning.movement.search import OVERHEAD, Search
from footpad.planning.plan import Route
from footpad.planning.scouting.scouting import scout
from footpad.planning.solution import NO_GHOST, TOO_MANY_WAYS, Solution, dice_caveat
from footpad.planning.sweeping import DROPPED, Sweeping, Swept
from footpad.sim.game import Game

# Work is counted in cells swept, not in seconds, so that every machine gives the same answer.
_WORK_TO_IMPROVE = 4_000_000
_WORK_TO_PROVE = 20_000_000
_WORK_TO_FIND = 60_000_000
_WORK_ON_LAMPS = 3_000_000
_WORK_AFTER_SCOUTING = 2_500_000
_WORK_PER_GLANCE = 25
"""For what one sentry would see if one door were moved."""
_SWEEPS_TO_BOUND = 3_500
"""Of one layer, for one tick."""
_FEWEST_LAYERS, _MOST_LAYERS = 4, 64
_WHOLE_MAP = 40_000
_MARGIN = 16
_SCOUT_ABOVE = 100_000

_FOR_LONG = f"That holds for the first {KNOWN_TICKS:,} ticks. Patrols that cross may leave a gap later."
_LAMPS = "Not every way of putting out lamps was tried. One may be safer."


def solve_alone(
    game: Game,
    effort: float,
    watch: Callable[[], None],
    found: Callable[[Route], None] = lambda _: None,
    bounded: Callable[[Fraction], None] = lambda _: None,
) -> Solution:
    """`found` is given each route as it turns up, and `bounded` each new upper bound."""
    return _Solving(game, effort, watch, found, bounded).solve()


def is_large(game: Game) -> bool:
    """Whether there are too many mixes of doors and loot to begin by sweeping for each."""
    cells = int(game.space.standable.sum()) + OVERHEAD
    return cells << len(game.space.doors) + len(game.level.loot) > _SCOUT_ABOVE


def search_box(game: Game, effort: float) -> Box | None:
    """On a very large map, only the part round the start, the loot and the nearest exit."""
    space, at = game.space, game.state.player.at
    if space.width * space.height <= _WHOLE_MAP * effort:
        return None
    goals = (*game.level.loot, min(sorted(game.level.exits), key=lambda cell: dist(cell, at)))
    ways = [cell for goal in goals if (path := space.path(at, goal)) for cell in path.cells]
    xs, ys = zip(at, *ways, strict=True)
    low = max(0, min(xs) - _MARGIN), max(0, min(ys) - _MARGIN)
    return *low, min(space.width, max(xs) + _MARGIN), min(space.height, max(ys) + _MARGIN)


class _Solving:
    """A route first, then a bound, and more searching only while the two are apart."""

    def __init__(
        self,
        game: Game,
        effort: float,
        watch: Callable[[], None],
        found: Callable[[Route], None],
        bounded: Callable[[Fraction], None],
    ) -> None:
        self._bounded = bounded
        self._game, self._effort, self._watch, self._found = game, effort, watch, found
        self._box, self._most_layers = search_box(game, effort), max(8, int(_MOST_LAYERS * effort))
        self._search = Search(game, self._box, most_layers=self._most_layers)
        self._limits = Limits(game, self._search.graph, watch)
        self._best, self._bound, self._uses_dice = Swept(None, []), Fraction(1), False

    def solve(self) -> Solution:
        game = self._game
        if pockets := in_pockets(game):
            self._best, self._bound = Swept(None, [], (pockets,)), Fraction(0)
        elif not is_large(game) or game.state.world.pocketed:
            self._sweep()
        else:
            self._scout()
        return self._conclude()

    @property
    def _chance(self) -> Fraction:
        return self._best.route.chance if self._best.route else Fraction(0)

    def _sweep(self) -> None:
        sweeping = Sweeping(self._search, self._effort, self._watch, self._found)
        sweeping.run(_WORK_TO_IMPROVE, _WORK_TO_IMPROVE)
        everyone = [sentry.id for sentry in self._game.state.sentries]
        self._best = Swept(sweeping.route, [])
        if not sweeping.finished and not self._meets_bound(everyone):
            sweeping.run(_WORK_TO_FIND, _WORK_TO_PROVE if sweeping.repeats else _WORK_TO_IMPROVE)
        if self._chance < self._bound or sweeping.finished:
            self._take(sweeping, self._effort)
        if self._chance < self._bound and (lamps := self._limits.lamps.worth_dousing(everyone)):
            doubts = self._best.doubts
            if not (sweeping.finished and self._meets_bound(everyone)):
                self._sweep_again(lamps, self._most_layers, _WORK_ON_LAMPS)
                self._best = self._best._replace(doubts=(doubts or [_LAMPS]) if self._best.doubts else [])
        elif self._best.doubts and sweeping.finished:
            self._meets_bound(everyone)

    def _scout(self) -> None:
        if self._limits.hopeless:
            self._meets_bound(())
            return
        if barriers := self._limits.hopeless_for_long:
            self._best = Swept(None, [_FOR_LONG], barriers)
            return
        scouted = scout(self._search, self._effort, self._watch, self._found)
        self._best, self._uses_dice = Swept(scouted.route, [DROPPED], scouted.barriers), scouted.uses_dice
        if scouted.route is None:
            watchers = [number for barrier in scouted.barriers for number in barrier.sentries]
            self._meets_bound([*watchers, *self._limits.round_about(scouted.stuck_at)])
        else:
            self._meets_bound(())
        if self._chance < self._bound:
            # Where rolls cannot be avoided, the scouted route may be well short of the sweep's.
            ticks = scouted.route.ticks if scouted.route else self._game.space.width + self._game.space.height
            graph, sentries = self._search.graph, len(self._game.state.sentries)
            each = 2 * (graph.size + OVERHEAD) + _WORK_PER_GLANCE * sentries * len(graph.handles)
            layers = self._effort * _WORK_AFTER_SCOUTING / (ticks * each)
            if layers >= _FEWEST_LAYERS:
                lamps = self._limits.lamps.worth_dousing([sentry.id for sentry in self._game.state.sentries])
                self._sweep_again(lamps, min(self._most_layers, int(layers)), _WORK_AFTER_SCOUTING)

    def _sweep_again(self, lamps: int, layers: int, work: int) -> None:
        """Only for routes that are safer. Under rules that remember, that cannot be told on the way."""
        ceiling = NEVER if remembers(self._game) else risk(self._chance)
        search = Search(self._game, self._box, most_layers=layers, lamps=lamps, ceiling=ceiling)
        sweeping = Sweeping(search, self._effort, self._watch, self._found)
        sweeping.run(work, work)
        self._take(sweeping, self._effort * (1 if sweeping.finished else 0.25))

    def _take(self, sweeping: Sweeping, effort: float) -> None:
        best, swept, search = self._best, sweeping.answer(effort), sweeping.search
        self._uses_dice |= search.moment.used_dice != search.first.used_dice
        route = swept.route if swept.route and swept.route.beats(best.route) else best.route
        self._best = Swept(route, swept.doubts, best.barriers or swept.barriers)

    def _meets_bound(self, suspects: Sequence[int]) -> bool:
        """Work the bound out. With a route, the suspects are the sentries that it must roll against."""
        if route := self._best.route:
            suspects = [check.sentry for check in route.checks if check.sentry and check.chance < 1]
        if self._chance < self._bound:
            work = self._effort * _SWEEPS_TO_BOUND * (self._search.graph.size + OVERHEAD)
            self._bound = min(self._bound, self._limits.at_most(route, dict.fromkeys(suspects), work))
            self._bounded(self._bound)
        if not (self._bound or (self._search.ticks and self._best.barriers)):
            self._best = self._best._replace(barriers=self._limits.barriers)
        return self._chance >= self._bound

    def _conclude(self) -> Solution:
        game, search, (route, doubts, barriers) = self._game, self._search, self._best
        caveats = [dice_caveat(game)] * self._uses_dice
        if self._chance < self._bound:
            caveats += doubts
            if route and not route.ahead.complete:
                caveats.append(TOO_MANY_WAYS)
            if search.graph.void < game.space.standable.sum():
                caveats.append("The map is large, and only the part near the direct way was searched.")
            if untried := left_out(game):
                caveats.append(
                    f"Not every plan that uses {' or '.join(untried)} was tried. One may be safer."
                )
        exact = not caveats
        if self._chance == 1 and (search.dropped or not search.ticks):
            caveats.append("Not every mix of doors and loot was tried. Another may be as safe and shorter.")
        caveats += [NO_GHOST] * (not game.state.ghost)
        return Solution(route, exact, tuple(caveats), () if route else barriers, self._uses_dice, self._bound)
