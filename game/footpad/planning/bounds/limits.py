"""A chance that no ghost plan for one sneak can beat.

A route's risk is the sum of its risks from each group of sentries. So it is at least the sum of the least
risks that can be run with one group at a time.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from math import lcm

from footpad.planning.barriers import Barrier, outwatched
from footpad.planning.bounds.hopeful import HopefulSearch
from footpad.planning.bounds.hopeless import sure_to_be_missed, walled_off
from footpad.planning.bounds.lamps import Lamps
from footpad.planning.bounds.patrols import Group, Patrols
from footpad.planning.bounds.speed import Speed
from footpad.planning.left_out import left_out, only_judges, remembers
from footpad.planning.movement.graph import Graph
from footpad.planning.movement.rehearsal import Moment
from footpad.planning.movement.risk import NEVER, RISK_SHIFT, agrees, chance_above, risk
from footpad.planning.plan import Route
from footpad.rules.core.odds import SNEAK
from footpad.sim.events import Took
from footpad.sim.game import Game
from footpad.space.cells import Cell, bits, distance

_MOST_LOOT = 2
"""Pieces that one group's search keeps track of."""
_LONGEST_PERIOD = 720
_SUSPECTS = 2


class Limits:
    def __init__(self, game: Game, graph: Graph, watch: Callable[[], None]) -> None:
        self._game, self._watch, self._patrols = game, watch, Patrols(game)
        self._speed = Speed(game, graph)
        self.lamps = Lamps(self._patrols, self._speed)
        self.barriers: tuple[Barrier, ...] = ()
        """What stops every route, once that is known."""
        self._work_left = 0.0

    @cached_property
    def hopeless(self) -> tuple[Barrier, ...]:
        """What stops every route, if that is plain without a search."""
        wall = walled_off(self._game)
        return (wall,) if wall else self._missed(for_ever=True)

    @cached_property
    def hopeless_for_long(self) -> tuple[Barrier, ...]:
        """The same within `KNOWN_TICKS`, where patrols jostle and do not come round."""
        return self._missed(for_ever=False)

    def _missed(self, *, for_ever: bool) -> tuple[Barrier, ...]:
        game = self._game
        if not only_judges(game) or "smoke" in left_out(game) or game.state.world.smoke:
            return ()
        return sure_to_be_missed(self._patrols, self._speed, for_ever=for_ever)

    def at_most(self, route: Route | None, suspects: Iterable[int], work: float) -> Fraction:
        """The route's own chance, if that is the best. `suspects` are sentries that may be past avoiding."""
        game, chance = self._game, route.chance if route else Fraction(0)
        if self.hopeless:
            self.barriers = self.hopeless
            return Fraction(0)
        steals = any(action.aim == "loot" for action in game.rules.actions)
        if (
            left_out(game)
            or steals
            or not (only_judges(game) and self._patrols.regular and self._speed.whole_map)
        ):
            return Fraction(1)
        self._work_left, ceiling, least = work, risk(chance), 0
        for groups in self._groupings(suspects):
            total = 0
            for group in groups:
                total += self._least_risk(group, route, ceiling if ceiling >= NEVER else ceiling - total)
                if total >= ceiling or (route and agrees(total >> RISK_SHIFT, chance)):
                    self.barriers = () if route else (outwatched(game, group),)
                    return chance
            least = max(least, total)
        return max(chance, chance_above(least))

    def round_about(self, cell: Cell | None) -> list[int]:
        """The few sentries nearest to a cell, of those who could matter there."""
        patrols = self._patrols
        if cell is None:
            return []
        near = {
            number: min(distance(cell, at) for at in patrols.cells[number]) for number in patrols.near(cell)
        }
        return sorted(near, key=near.__getitem__)[:_SUSPECTS]

    def _groupings(self, suspects: Iterable[int]) -> Iterator[list[Group]]:
        """Each suspect by itself, and then with the neighbours who may bar the ways round it."""
        patrols = self._patrols
        apart = _merged(patrols.with_lanterns(patrols.groups[number]) for number in suspects)
        yield apart
        everyone = frozenset(patrols.cells)
        wider = [everyone] if self._repeats(everyone) else _merged(map(self._with_neighbours, apart))
        if apart and wider != apart:
            yield wider

    def _with_neighbours(self, group: Group) -> Group:
        patrols = self._patrols
        near = {other for n in group for cell in patrols.cells[n] for other in patrols.near(cell)}
        for other in sorted(near - group):
            if self._repeats(wider := patrols.with_lanterns(group | patrols.groups[other])):
                group = wider
        return group

    def _repeats(self, group: Group) -> bool:
        beats = self._game.survey.beats
        return lcm(self._game.rules.world.round, *(len(beats[n - 1].poses) for n in group)) <= _LONGEST_PERIOD

    def _least_risk(self, group: Group, route: Route | None, ceiling: int) -> int:
        """It is the ceiling if nothing gets below that, and 0 if the work runs out."""
        game, patrols = self._game, self._patrols
        if self._work_left <= 0 or not self._repeats(group):
            return 0
        lamps = self.lamps.worth_dousing(group)
        search = HopefulSearch(
            game,
            Moment.first(patrols.only(group)),
            lamps=lamps,
            loot=self._loot_for(group, route),
            ceiling=ceiling,
            free=remembers(game),
        )
        search.start_round(patrols.ground(group))
        while search.layers and not (search.win and search.win.risk == 0) and search.work < self._work_left:
            search.advance()
            self._watch()
        self._work_left -= search.work
        if search.layers or search.dropped or (search.prices.concern() and not remembers(game)):
            return 0
        if "target_backed" in search.cache.checks.hopes.reads(SNEAK) and patrols.passers_by(group):
            return 0
        return search.win.risk << RISK_SHIFT if search.win else ceiling

    def _loot_for(self, group: Group, route: Route | None) -> int:
        """The pieces likeliest to draw a sneak past the group."""
        game = self._game
        left = bits(game.loot_to_take)
        ticks = [c.tick for c in route.checks if c.sentry in group and c.chance < 1] if route else []
        taken = {e.at: e.tick for e in route.ahead.events if isinstance(e, Took)} if route else {}

        def remoteness(index: int) -> float:
            cell = game.level.loot[index]
            if ticks:
                return min(abs(tick - taken.get(cell, 0)) for tick in ticks)
            posts = (
                game.survey.beats[n - 1].start.at if game.body(n).away else game.body(n).at for n in group
            )
            return min(game.space.distances(cell).item(post[::-1]) for post in posts)

        near = [index for index in left if not group.isdisjoint(self._patrols.near(game.level.loot[index]))]
        left = left if ticks or not near else near
        return sum(1 << index for index in sorted(left, key=remoteness)[:_MOST_LOOT])


def _merged(groups: Iterable[Group]) -> list[Group]:
    """No sentry may be counted twice."""
    found: list[Group] = []
    for group in groups:
        found = [
            *(each for each in found if each.isdisjoint(group)),
            group.union(*(e for e in found if e & group)),
        ]
    return found
