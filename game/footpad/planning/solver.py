"""The best plan through a level for a goal, with its chance."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import chain

from footpad.errors import FootpadError
from footpad.planning.bounds.hopeless import walled_off
from footpad.planning.left_out import left_out, remembers
from footpad.planning.lone_solver import solve_alone
from footpad.planning.party.party_solver import solve_party
from footpad.planning.plan import Route
from footpad.planning.solution import NO_GHOST, TOO_MANY_WAYS, dice_caveat
from footpad.planning.solution import Solution as Solution
from footpad.planning.solution import unable_to_plan as unable_to_plan
from footpad.planning.sweeping import DROPPED
from footpad.planning.tactics import luck
from footpad.planning.tactics.dash import dashes
from footpad.planning.tactics.scheming import Scheming
from footpad.sim.game import Game
from footpad.sim.goals import GOALS, Goal, still_open
from footpad.text import percent_range

_FEW_TRICKS = (
    "Only the likeliest tricks were tried, and no way of mending a failed roll. Another plan may be safer."
)
_FEW_DASHES = "Only a few dashes were tried. Another plan may be safer."


_STOPPED = "The search was stopped. A safer route may exist."
_EFFORT_WHEN_STOPPED = 0.25


def solve(
    game: Game,
    *,
    goal: Goal = "ghost",
    effort: float = 1,
    watch: Callable[[], None] = lambda: None,
    found: Callable[[Route], None] | None = None,
    bounded: Callable[[Fraction], None] = lambda _: None,
    known: Solution | None = None,
) -> Solution:
    """Search from the game's present moment. `effort` scales how long it looks before giving up.

    `watch` is called often, and may raise to stop the search. `found` is given routes as they turn up, each
    already played by the engine, and `bounded` each chance that is shown to be past beating. `known` is
    the answer for a stricter goal, if that has been worked out.
    """
    if not game.level.exits:
        raise FootpadError(f"{game.level.name}: the map has no exit. Put a > on it.")
    if goal != "ghost" and game.result == "playing" and not still_open(goal, game.state):
        return Solution(None, True, ("The alarm has been raised already.",), goal=goal)
    if reason := unable_to_plan(game):
        return Solution(None, False, (f"No route is planned while {reason}.",), goal=goal)
    planner = _Planner(game, effort, watch, found or (lambda _: None))
    if goal == "ghost":
        return planner.ghost(bounded)
    if wall := walled_off(game):
        return Solution(None, True, (), (wall,), goal=goal)
    best = known or (planner.ghost() if game.state.ghost else Solution(None, False))
    if GOALS.index(best.goal) < GOALS.index("quiet") and game.state.quiet:
        best = planner.quiet(best)
    return planner.escape(best) if goal == "escape" else best


class _Planner:
    """Each goal starts from the plan for the one before, since that is a plan for it too."""

    def __init__(
        self, game: Game, effort: float, watch: Callable[[], None], found: Callable[[Route], None]
    ) -> None:
        self._game, self._effort, self._watch, self._found = game, effort, watch, found

    def ghost(self, bounded: Callable[[Fraction], None] = lambda _: None) -> Solution:
        game = self._game
        if game.survey.sneaks_as_party:
            best = solve_party(game, self._effort, self._watch, self._found)
        else:
            best = solve_alone(game, self._effort, self._watch, self._found, bounded)
        if best.route and remembers(game):  # Planning with memory reports nothing on the way.
            self._found(best.route)
        if best.chance >= best.at_most or not (left_out(game) or DROPPED in best.caveats):
            return best
        route, _ = self._with_tricks("ghost", best)
        if route is None:
            return best
        dice = best.estimate or luck.rests_on_luck(game, route.ahead.game)
        doubts = [*best.caveats, *_at_least(route)]
        caveats = [dice_caveat(game)] * dice + doubts * (route.chance < best.at_most)
        notes = dict.fromkeys([*caveats, *[NO_GHOST] * (not game.state.ghost)])
        return Solution(route, not caveats, tuple(notes), (), dice, best.at_most)

    def quiet(self, ghost: Solution) -> Solution:
        route, lucky = self._with_tricks("quiet", ghost) if ghost.chance < 1 else (None, False)
        best = self._better("quiet", ghost, route, lucky, _FEW_TRICKS)
        if best.route is None or not (spared := luck.reprieves(self._game, best.route, self._effort)):
            return best
        fails = 1 - (route if route and best.route.moves == route.moves else best.route).chance
        ends = zip(best.interval or [float(best.chance)] * 2, spared.interval, strict=True)
        low, high = (min(1, well + float(fails) * share) for well, share in ends)
        note = (
            f"A failed roll need not spoil this plan. That part is an estimate from {spared.plays} plays, "
            f"which makes the whole {low:.1%} to {high:.1%}."
        )
        whole = replace(best.route, chance=min(Fraction(1), best.chance + fails * spared.share))
        return replace(best, route=whole, caveats=(note, *best.caveats), estimate=True, interval=(low, high))

    def escape(self, quiet: Solution) -> Solution:
        """The quiet plan is one getaway too, since a failed roll need not be the end."""
        game, best, chance = self._game, None, Fraction(0)
        routes = chain([quiet.route] if quiet.route else [], dashes(game, self._effort, self._watch))
        for route in routes if quiet.chance < 1 or quiet.interval else ():
            if route is not quiet.route and not luck.rests_on_luck(game, route.ahead.game):
                self._found(route)
                return Solution(route, True, goal="escape")
            if (
                chance < 1
                and (rough := luck.Trials(game, route, "escape", self._effort).rough_chance()) > chance
            ):
                best, chance = route, rough
                if rough > quiet.chance:
                    self._found(replace(route, chance=rough, bolts=True))
        return self._better("escape", quiet, best and replace(best, bolts=True), True, _FEW_DASHES)

    def _with_tricks(self, goal: Goal, known: Solution) -> tuple[Route | None, bool]:
        """A better plan, and whether it rests on luck."""
        scheming = Scheming(self._game, goal, self._effort, self._watch, self._found)
        route = scheming.run(known.route, known.at_most if goal == "ghost" else Fraction(1))
        return route, route is not None and luck.needs_trials(self._game, route)

    def _better(self, goal: Goal, known: Solution, route: Route | None, lucky: bool, doubt: str) -> Solution:
        """The answer for a looser goal: the new route, if there is one and it holds up, or else the known."""
        game, interval, notes = self._game, None, list[str]()
        if route and lucky:
            route, interval = (trials := luck.Trials(game, route, goal, self._effort)).estimate()
            notes = [_luck_caveat(trials.plays, interval)]
        elif route and luck.rests_on_luck(game, route.ahead.game):
            notes = [dice_caveat(game)]
        if route is None or route.chance <= known.chance:
            route, interval = known.route, known.interval
            notes = [each for each in known.caveats if route and known.estimate and "estimate" in each]
        caveats = (*notes, *_at_least(route), *[doubt] * (route is None or route.chance < 1))
        barriers = () if route or goal == "escape" else known.barriers
        return Solution(route, not caveats, caveats, barriers, bool(notes), goal=goal, interval=interval)


def answer_so_far(game: Game, goal: Goal, route: Route | None, bound: Fraction) -> Solution:
    """For a search that was stopped. A route that rests on luck was chosen by few plays, so it gets more."""
    dice = route is not None and luck.rests_on_luck(game, route.ahead.game)
    if route and (route.bolts or (goal != "ghost" and luck.needs_trials(game, route))):
        whole = route if route.bolts else Route.to(None, game, route.moves, "quiet", _EFFORT_WHEN_STOPPED)
        trials = luck.Trials(game, whole, "escape" if route.bolts else "quiet", _EFFORT_WHEN_STOPPED)
        route, interval = trials.estimate()
        caveats = _luck_caveat(trials.plays, interval), *_at_least(route), _STOPPED
        return Solution(route, False, caveats, estimate=True, bound=bound, goal=goal, interval=interval)
    caveats = *[dice_caveat(game)] * dice, *_at_least(route), _STOPPED
    return Solution(route, False, caveats, estimate=dice, bound=bound, goal=goal)


def _at_least(route: Route | None) -> list[str]:
    """A getaway's chance comes from plays, so it does not matter how many of its branches were followed."""
    return [TOO_MANY_WAYS] if route and not (route.ahead.complete or route.bolts) else []


def _luck_caveat(plays: int, interval: tuple[float, float]) -> str:
    return (
        f"Sentries that search or fight use dice. This is an estimate from {plays} plays: "
        f"{percent_range(*interval, '% to ')}."
    )
