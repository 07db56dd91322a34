"""The best ghost plan for one sneak."""

from collections.abc import Callable
from math import dist

import numpy as np

from footpad.planning.barriers import Barrier, barriers
from footpad.planning.memory import policy
from footpad.planning.movement.checks import Concern
from footpad.planning.movement.graph import Box
from footpad.planning.movement.risk import NEVER, agrees
from footpad.planning.movement.search import OVERHEAD, Search
from footpad.planning.plan import Route
from footpad.planning.scouting.scouting import scout
from footpad.planning.solution import NO_GHOST, TOO_MANY_WAYS, Solution, dice_caveat
from footpad.sim.game import Game

# Work is counted in cells swept, not in seconds, so that every machine gives the same answer.
_WORK_TO_IMPROVE = 4_000_000
_WORK_TO_PROVE = 20_000_000
_PROVABLE_PERIOD = 1_000
_WORK_TO_FIND = 60_000_000
_LONGEST = 8_000
_WHOLE_MAP = 40_000
_MARGIN = 16
_SLACK_TICKS = 48
_SCOUT_ABOVE = 100_000

_CUT_SHORT = "The search was cut short at {} ticks. A longer route may be safer."
_DROPPED = "Not every mix of doors and loot was tried. Another may be safer."
_UNFORESEEN = "The sentries would not keep to what was foreseen, so there may be a better route."
_TOO_MANY_STATES = "The rules can remember too many things to try them all. The best chance is at least this."
_CONCERNS = {
    Concern.WORLDLY: "A roll that goes well can change more than memory, which was not planned for.",
    Concern.HISTORY: "A roll depends on the way that you came, which was not planned for.",
    Concern.EMPTY_HANDED: "A try for loot can go well and yet not take it, which was not planned for.",
    Concern.AIMED: "An action can be aimed at a sentry of your choosing, which was not planned for.",
    Concern.CHECKED: "An action's stealth check can stand in for another, which was not planned for.",
}


def solve_alone(
    game: Game,
    effort: float,
    quiet: bool,
    watch: Callable[[], None],
    found: Callable[[Route], None] | None = None,
) -> Solution:
    """`found` is given each route as it turns up."""
    search = Search(game, search_box(game, effort), most_layers=max(8, int(64 * effort)))
    # Going on after the first route pays best when the patrols repeat soon enough to prove a route the best.
    repeats = game.period <= _PROVABLE_PERIOD * effort and search.moment.signature is not None
    size, dice = _size(search), search.moment.used_dice
    if size <= _SCOUT_ABOVE or game.state.world.pocketed:
        route, doubts, stopped_by = _sweep(search, effort, quiet, watch, found, repeats=repeats)
        return _conclude(search, route, doubts, stopped_by, uses_dice=search.moment.used_dice != dice)
    scouted = scout(search, effort, quiet, watch, found)
    route, doubts, stopped_by = scouted.route, [_DROPPED] * (not scouted.proved), scouted.barriers
    if not (scouted.proved or (route and route.chance == 1)):
        # Where rolls cannot be avoided, the scouted route may be well short of the sweep's.
        swept, doubts, stopped_by = _sweep(search, effort, quiet, watch, found, repeats=repeats)
        if route and route.chance > (swept.chance if swept else 0):
            doubts = doubts or [_UNFORESEEN]
        route = swept if swept and swept.beats(route) else route
    uses_dice = scouted.uses_dice or search.moment.used_dice != dice
    return _conclude(search, route, doubts, stopped_by, uses_dice=uses_dice)


def _size(search: Search) -> int:
    """The work of sweeping every mix of doors and loot for one tick."""
    return (search.graph.size + OVERHEAD) << len(search.graph.handles) + len(search.game.level.loot)


def _sweep(
    search: Search,
    effort: float,
    quiet: bool,
    watch: Callable[[], None],
    found: Callable[[Route], None] | None,
    *,
    repeats: bool,
) -> tuple[Route | None, list[str], tuple[Barrier, ...]]:
    """The route, the doubts about it and what bars the way."""
    reached, route, played = dict[int, np.ndarray](), None, None
    once_found = _WORK_TO_PROVE if repeats else _WORK_TO_IMPROVE
    while search.layers and not (search.win and search.win.risk == 0):
        spent = search.work > effort * (once_found if search.win else _WORK_TO_FIND)
        if spent or search.ticks >= _LONGEST or (quiet and search.moment.disturbed):
            break
        search.advance()
        for key, layer in () if search.win else search.layers.items():
            reached[key.taken] = np.logical_or(reached.get(key.taken, False), (layer < NEVER).any(axis=0))
        if found and search.win != played:
            route, played = _winning_route(search), search.win
            if route:
                found(route)
        watch()
    route = route if search.win == played else _winning_route(search)
    if route and route.chance == 1:
        doubts = list[str]()
    elif policy.may_need_plan(search):
        route, doubts = _plan_with_memory(search, route, effort, watch, repeats=repeats and not quiet)
    else:
        doubts = _doubts(search, route)
    return route, doubts, () if route else barriers(search, reached)


def _winning_route(search: Search) -> Route | None:
    route = Route.to(None, search.game, search.winning_moves())
    return route if route.chance else None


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


def _doubts(search: Search, route: Route | None) -> list[str]:
    """Why the search's answer may not be the best, under rules whose memory stands still."""
    doubts = [text for concern, text in _CONCERNS.items() if concern in search.prices.concern()]
    if search.win and not (doubts or (route and agrees(search.win.risk, route.chance))):
        doubts.append(_UNFORESEEN)
    return doubts + [_CUT_SHORT.format(search.ticks)] * bool(search.layers) + [_DROPPED] * search.dropped


def _plan_with_memory(
    search: Search, route: Route | None, effort: float, watch: Callable[[], None], *, repeats: bool
) -> tuple[Route | None, list[str]]:
    """The search's route is the one to beat. If not all layers can be laid out, it shows which matter."""
    win = search.win
    on_route = (
        [{win.position.key, *(jump.origin.key for jump in search.way_back(win.position, win.ticks))}]
        if win
        else []
    )
    horizon = int((win.ticks if win else search.ticks) + _SLACK_TICKS * effort)
    planned = policy.best_plan(
        search,
        repeats_within=int(2 * _PROVABLE_PERIOD * effort) * repeats,
        horizon=horizon,
        layers=[*[None] * (not search.dropped), search.keys, *on_route],
        effort=effort,
        watch=watch,
    )
    if planned.route and planned.route.beats(route):
        route = planned.route
    doubts = [text for concern, text in _CONCERNS.items() if concern in planned.concern]
    if not (planned.proved or doubts):
        doubts.append(_TOO_MANY_STATES)
    if planned.proved and not planned.whole:
        doubts.append(_DROPPED if repeats else _CUT_SHORT.format(horizon))
    return route, doubts


def _conclude(
    search: Search,
    route: Route | None,
    doubts: list[str],
    stopped_by: tuple[Barrier, ...],
    *,
    uses_dice: bool,
) -> Solution:
    game, certain = search.game, route is not None and route.chance == 1
    caveats = [dice_caveat(game)] * uses_dice
    if not certain:
        caveats += doubts
        if route and not route.ahead.complete:
            caveats.append(TOO_MANY_WAYS)
        if search.graph.void < game.space.standable.sum():
            caveats.append("The map is large, and only the part near the direct way was searched.")
        if untried := _untried_actions(game):
            caveats.append(f"Plans that use {' or '.join(untried)} were not tried, and may be safer.")
    exact = not caveats
    if certain and (search.dropped or not search.ticks):
        caveats.append("Not every mix of doors and loot was tried. Another may be as safe and shorter.")
    if not game.state.ghost:
        caveats.append(NO_GHOST)
    return Solution(route, exact, tuple(caveats), () if route else stopped_by, uses_dice)


def _untried_actions(game: Game) -> list[str]:
    """Those of a house rule's actions that a ghost might use, and that the search cannot follow."""
    rules, tried = game.rules, policy.memory_actions(game)
    tricks = (
        action.name for action in rules.actions if action.aim in ("self", "cell", "item") and action.good
    )
    return [name for name in tricks if name not in tried and not rules.ships(name)]
