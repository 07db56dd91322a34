"""A chance that no plan for a party can beat.

Each member's steps are steps that it could take alone, so its best route alone bounds them. That fails where
members can help each other, by working doors, putting out lamps or through the rules' memory. The bound is
then 1.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from math import prod

from footpad.planning.bounds.limits import Limits
from footpad.planning.lone_solver import solve_alone
from footpad.planning.movement.checks import Checks, Prices
from footpad.planning.movement.risk import NEVER
from footpad.planning.movement.search import Search
from footpad.planning.party.alone import alone
from footpad.planning.party.prices import passing
from footpad.rules.core.odds import SNEAK
from footpad.sim.game import Game
from footpad.sim.moves import STANCES
from footpad.sim.state.actor import Actor

_ONE = Fraction(1)
_WORK = 10_000_000
_OF_OTHERS = {"party", "ally_beside_target"}


def upper_bound(game: Game, met: Iterable[int], effort: float, watch: Callable[[], None]) -> Fraction:
    """`met` are the sentries that the best plan known is checked by, which may be past avoiding."""
    rules, state = game.rules, game.state
    plain = not (
        game.space.doors or game.survey.stalkers or state.fight or state.memory or rules.keeps_rounds
    )
    if not plain or rules.reads_everyone or any(action.aim != "creature" for action in rules.actions):
        return _ONE
    lone = alone(game, state.player)
    if Limits(lone, Search(lone).graph, watch).lamps.worth_dousing([each.id for each in state.sentries]):
        return _ONE
    if rules.world.party == "each":
        return _each_alone(game, effort, watch)
    if rules.stealth.triggers != {"glimpse", "approach"}:
        return _ONE
    unwatched = (
        n for n in met if not any(state.watch(game.body(n), each).zone for each in state.actors.subjects)
    )
    return prod((_first_check(game, number, effort, watch) for number in unwatched), start=_ONE)


def _one_piece_left(game: Game) -> bool:
    """With more, the members could share them out."""
    return len(game.level.needed_loot) == game.loot_left == 1 and not game.state.world.pocketed


def _walks_free(game: Game, member: Actor, loot: bool) -> bool:
    """A member on an exit can leave before the next tick, which a lone sneak cannot."""
    return not loot and member.at in game.exits


def _stands_alone(view: Game, checks: Checks) -> bool:
    """Whether each roll is the same whoever else is about, and whatever was rolled before."""
    prices = Prices(checks, view)
    prices.total(tuple(range(len(STANCES), len(checks))))
    return not (prices.concern() or _OF_OTHERS & set(checks.hopes.reads(SNEAK)))


def _each_alone(game: Game, effort: float, watch: Callable[[], None]) -> Fraction:
    members, looted = game.state.actors.subjects, _one_piece_left(game)
    best: dict[tuple[int, bool], Fraction] = {}
    for member in members:
        for loot in {False, looted}:
            if _walks_free(game, member, loot):
                best[member.id, loot] = _ONE
                continue
            view = alone(game, member, loot=loot)
            best[member.id, loot] = solve_alone(view, effort, watch).at_most
            if not _stands_alone(view, Search(view).cache.checks):
                return _ONE
    return max(
        prod((best[each.id, looted and each is fetcher] for each in members), start=_ONE)
        for fetcher in members
    )


class _Shunning(Prices):
    """One sentry's checks are barred, and the rest are free."""

    sentry = 0

    def _price(self, number: int) -> None:
        self._risks[number] = NEVER if self._checks.ask(number).sentry == self.sentry else 0


def _first_check(game: Game, sentry: int, effort: float, watch: Callable[[], None]) -> Fraction:
    """The most that the party's first check against a sentry could give; 1 if there need be none.

    Those who cannot get out without coming within its notice are all still on the map for that check.
    """

    def forced(member: Actor, loot: bool) -> Search | None:
        if _walks_free(game, member, loot):
            return None
        search = Search(view := alone(game, member, loot=loot))
        search.prices = prices = _Shunning(search.cache.checks, view)
        prices.sentry, dice = sentry, search.moment.used_dice
        while search.layers and not search.win and search.work < effort * _WORK:
            search.advance()
            watch()
        proved = not (search.layers or search.win or search.dropped) and search.moment.used_dice == dice
        return search if proved else None

    members = sorted(game.state.actors.subjects, key=lambda member: member.id)
    searches = [forced(member, False) for member in members]
    present = [member for member, search in zip(members, searches, strict=True) if search]
    if not present and _one_piece_left(game):
        searches = [forced(member, True) for member in members]
        searches = searches if all(searches) else []
    tables = [(search.game, search.cache.checks) for search in searches if search]
    if not tables or not all(_stands_alone(*each) for each in tables):
        return _ONE
    return max(
        (
            passing(game, checks, number, rollers)[0]
            for _, checks in tables
            for number in range(len(STANCES), len(checks))
            if checks.ask(number).sentry == sentry
            for rollers in _parties(members, present)
        ),
        default=_ONE,
    )


def _parties(members: Sequence[Actor], present: Sequence[Actor]) -> list[tuple[Actor, ...]]:
    wanted = {member.id for member in present}
    every = (each for size in range(len(members)) for each in combinations(members, size + 1))
    return [each for each in every if wanted <= {member.id for member in each}]
