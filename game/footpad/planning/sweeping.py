"""Running the sweep to its end, and saying why its answer may not be the best."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from footpad.planning.barriers import Barrier, barriers
from footpad.planning.candidates import Candidates
from footpad.planning.memory import policy
from footpad.planning.movement.checks import Concern
from footpad.planning.movement.risk import NEVER, agrees
from footpad.planning.movement.search import Search
from footpad.planning.plan import Route

PROVABLE_PERIOD = 1_000
_LONGEST = 8_000
_SLACK_TICKS = 48

_CUT_SHORT = "The search was cut short at {} ticks. A longer route may be safer."
DROPPED = "Not every mix of doors, lamps and loot was tried. Another may be safer."
_UNFORESEEN = "The sentries would not keep to what was foreseen, so there may be a better route."
_TOO_MANY_STATES = "The rules can remember too many things to try them all. The best chance is at least this."
_CONCERNS = {
    Concern.WORLDLY: "A roll that goes well can change more than memory, which was not planned for.",
    Concern.HISTORY: "A roll depends on the way that you came, which was not planned for.",
    Concern.EMPTY_HANDED: "A try for loot can go well and yet not take it, which was not planned for.",
    Concern.AIMED: "An action can be aimed at a sentry of your choosing, which was not planned for.",
    Concern.CHECKED: "An action's stealth check can stand in for another, which was not planned for.",
}


class Swept(NamedTuple):
    route: Route | None
    doubts: list[str]
    barriers: tuple[Barrier, ...] = ()


class Sweeping:
    def __init__(
        self, search: Search, effort: float, watch: Callable[[], None], found: Callable[[Route], None]
    ) -> None:
        self.search, self._effort, self._watch, self._found = search, effort, watch, found
        self.repeats = search.game.period <= PROVABLE_PERIOD * effort and search.first.signature is not None
        """The patrols come round soon enough to prove a route the best."""
        self._reached: dict[int, np.ndarray] = {}
        self._candidates = Candidates(search.game, effort)
        self.route: Route | None = None

    @property
    def finished(self) -> bool:
        search = self.search
        return not search.layers or bool(search.win and search.win.risk == 0) or search.ticks >= _LONGEST

    def run(self, to_find: float, once_found: float) -> None:
        """Go on until the work done, in all, passes these."""
        search, reached = self.search, self._reached
        while not self.finished and search.work <= self._effort * (once_found if search.win else to_find):
            played = search.win
            search.advance()
            for key, layer in () if search.win else search.layers.items():
                reached[key.taken] = np.logical_or(reached.get(key.taken, False), (layer < NEVER).any(axis=0))
            if search.win != played:
                route = self._candidates.way_out(search.winning_moves())
                if route.chance and route.beats(self.route):
                    self.route = route
                    self._found(route)
            self._watch()

    def answer(self, effort: float) -> Swept:
        """`effort` is for planning with memory."""
        search, route = self.search, self.route
        if route and route.chance == 1:
            doubts = list[str]()
        elif policy.may_need_plan(search):
            route, doubts = _plan_with_memory(search, route, effort, self._watch, repeats=self.repeats)
        else:
            doubts = _doubts(search, route)
        return Swept(route, doubts, () if route else barriers(search, self._reached))


def _doubts(search: Search, route: Route | None) -> list[str]:
    """Why the search's answer may not be the best, under rules whose memory stands still."""
    doubts = [text for concern, text in _CONCERNS.items() if concern in search.prices.concern()]
    if search.win and not (doubts or (route and agrees(search.win.risk, route.chance))):
        doubts.append(_UNFORESEEN)
    return doubts + [_CUT_SHORT.format(search.ticks)] * bool(search.layers) + [DROPPED] * search.dropped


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
        repeats_within=int(2 * PROVABLE_PERIOD * effort) * repeats,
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
        doubts.append(DROPPED if repeats else _CUT_SHORT.format(horizon))
    return route, doubts
