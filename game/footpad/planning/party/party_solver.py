"""A party's best plan, of those that go as a column or one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache

from footpad.planning import solution
from footpad.planning.barriers import in_pockets
from footpad.planning.candidates import Candidates
from footpad.planning.lone_solver import is_large, search_box, solve_alone
from footpad.planning.movement.risk import RISK_SHIFT
from footpad.planning.party.alone import alone
from footpad.planning.party.bounds import upper_bound
from footpad.planning.party.column import ColumnSearch
from footpad.planning.party.gathering import control, line_up, preparations
from footpad.planning.plan import Route
from footpad.planning.solution import Solution
from footpad.sim.actions.belongings import loot_on_floor
from footpad.sim.events import Left
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.actor import Actor
from footpad.sim.state.roster import OFF_MAP

# As in the lone solver, work is counted in cells swept.
_WORK_TO_FIND, _WORK_TO_IMPROVE = 6_000_000, 1_500_000
_LONGEST = 3_000
_GATHERING_TICKS = 100
_LAYERS = 12
_TRIES = 12

Watch = Callable[[], None]


def solve_party(
    game: Game, effort: float, watch: Watch, found: Callable[[Route], None] = lambda _: None
) -> Solution:
    if pockets := in_pockets(game):
        return Solution(None, True, (solution.NO_GHOST,) * (not game.state.ghost), (pockets,))

    @cache
    def bound(met: frozenset[int]) -> Fraction:
        return upper_bound(game, met, effort, watch)

    best, at_most, lone = None, Fraction(1), None
    # A column is found by sweeping, which a large level makes slow.
    for plan in (_one_at_a_time, _as_a_column) if is_large(game) else (_as_a_column, _one_at_a_time):
        for route in plan(game, effort, watch):
            best = route if route.chance and route.beats(best) else best
            if best is route:
                found(route)
        if best is None or best.chance < 1:
            at_most = min(
                at_most, bound(frozenset(filter(None, (c.sentry for c in best.checks) if best else ())))
            )
        if best and best.chance == at_most:
            break
    if best is None:
        lone = _first_who_is_stuck(game, effort / 2, watch)
    dice = [
        sum(sentry.drawn for sentry in each.state.sentries)
        for each in (game, best.ahead.game if best else game)
    ]
    uses_dice = dice[0] != dice[1] or bool(lone and lone.estimate)
    caveats = [solution.dice_caveat(game)] * uses_dice
    if best and not best.ahead.complete:
        caveats.append(solution.TOO_MANY_WAYS)
    if (best.chance if best else 0) < at_most:
        limit = f", but none is above {at_most} ({float(at_most):.1%})" if at_most < 1 else ""
        caveats.append(f"{solution.TWO_WAYS}{limit}.")
    exact = not caveats
    caveats += [solution.NO_GHOST] * (not game.state.ghost)
    return Solution(best, exact, tuple(caveats), lone.barriers if lone else (), uses_dice, at_most)


def _first_who_is_stuck(game: Game, effort: float, watch: Watch) -> Solution:
    """What bars the leader's way to the loot and out; or else the way out of another, who is named."""
    leader, *others = game.state.actors.subjects
    found = solve_alone(alone(game, leader), effort, watch)
    for member in others if found.route else ():
        own = solve_alone(alone(game, member, loot=False), effort / 2, watch)
        if own.route is None:
            named = (replace(each, reason=f"{game.name(member.id)}: {each.reason}") for each in own.barriers)
            return replace(own, barriers=tuple(named))
    return found


def _openings(game: Game, order: str) -> Iterator[list[Move]]:
    """Give everyone an order; and do so with each then using an action such as hiding."""
    ordered = [Move(order)] * (game.refusal(order) is None)
    yield ordered
    for moves in preparations(sketch(game, ordered).game):
        yield [*ordered, *moves]


def _as_a_column(game: Game, effort: float, watch: Watch) -> Iterator[Route]:
    period, candidates = game.period, Candidates(game, effort)
    goals = loot_on_floor(game, game.state.world.taken) or game.exits
    for opening in _openings(game, "party-follow"):
        if (lined_up := line_up(sketch(game, opening).game, _GATHERING_TICKS, goals)) is None:
            continue
        waits, start = lined_up
        box = search_box(start, effort) or (0, 0, game.space.width, game.space.height)
        search, tries = ColumnSearch(start, box, max(4, int(_LAYERS * effort))), 0
        # A safer way may need the patrols to come round again, more than once.
        work, last = effort * _WORK_TO_FIND, min(_LONGEST, 6 * period + search.graph.size)
        while search.layers and search.work < work and search.ticks < last and tries < _TRIES * effort:
            search.advance()
            watch()
            if search.way_out:
                risk, row = search.way_out
                route = candidates.way_out([*opening, *waits, *search.moves(row, search.ticks)])
                yield route
                tries += 1
                if route.chance and _is_safe_after_leader(route):
                    search.ceiling, work = (
                        risk << RISK_SHIFT,
                        min(work, search.work + effort * _WORK_TO_IMPROVE),
                    )
                    last = min(last, search.ticks + 3 * period)


def _is_safe_after_leader(route: Route) -> bool:
    """The search stops at the leader's last step, so it has not counted what the followers meet after."""
    first_out = min(event.tick for event in route.ahead.events if isinstance(event, Left))
    return all(check.tick <= first_out or check.chance == 1 for check in route.checks)


def _one_at_a_time(game: Game, effort: float, watch: Watch) -> Iterator[Route]:
    """The others wait while each goes out alone. Whoever fetches the loot goes last, before it is missed."""

    def way_out(member: Actor) -> float:
        return min(game.space.distances(cell).item(member.at[::-1]) for cell in game.exits)

    def with_loot(member: Actor) -> Fraction:
        return solve_alone(alone(game, member), effort / 8, watch).chance

    order = sorted(game.state.actors.subjects, key=way_out)
    if game.loot_left and len(order) > 1:
        fetcher = max(reversed(order), key=with_loot)
        order.sort(key=lambda member: member is fetcher)
    # Those who wait roll in the party's one check too, so they may need to have hidden.
    for moves in _openings(game, "party-hold"):
        ahead = sketch(game, moves).game
        for member in order:
            if ahead.body(member.id).at != OFF_MAP:
                if (turn := _turn(ahead, member.id, member is order[-1], effort / 4, watch)) is None:
                    break
                moves, ahead = [*moves, *turn[0]], turn[1]
        else:
            yield Route.to(None, game, moves, effort=effort)
            return


def _turn(
    game: Game, number: int, is_last: bool, effort: float, watch: Watch
) -> tuple[list[Move], Game] | None:
    """One member's way out, and the game after it. In a passage it must trade places with those who wait."""
    moves = control(game, number)
    game = sketch(game, moves).game
    if not is_last and game.refusal("leave") is None:
        return [*moves, Move("leave")], sketch(game, [Move("leave")]).game
    for round_others in (True, False):
        view = alone(game, game.state.player, loot=is_last, round_others=round_others)
        if route := solve_alone(view, effort, watch).route:
            turn = sketch(game, route.moves)
            leaving = [Move("leave")] * (turn.game.state.player.id == number and not is_last)
            if turn.chance:
                return [*moves, *route.moves, *leaving], sketch(turn.game, leaving).game
        if not view.state.actors.avoided:
            break
    return None
