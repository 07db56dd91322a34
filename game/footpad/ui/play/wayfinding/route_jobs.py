"""Routes, hints and the danger map for one moment of a game. All are worked out in other processes."""

from itertools import count
from typing import cast

from footpad.planning.plan import Route
from footpad.planning.routes import Danger
from footpad.sim.game import Game
from footpad.space.cells import Cell
from footpad.studies.background import advice
from footpad.studies.background.advice import Hint
from footpad.studies.background.beeline import Beeline
from footpad.studies.background.lane import Task, lane

DANGER_TICKS = 60
_MOMENTS = count()


class RouteJobs:
    def __init__(self, game: Game) -> None:
        self._game, self._moment = game, next(_MOMENTS)
        self.routes: dict[Cell, Route | None] = {}
        """The planner's answers so far. None means that every way there is noticed."""
        self.beelines: dict[Cell, Beeline | None] = {}
        """What a click would do. None means that there is no way there."""
        self._answered = set[Cell]()
        self.hint: Hint | None = None
        """While `hinting`, the best so far."""
        self.danger: Danger | None = None
        self._routing: tuple[Cell, Task[tuple[Beeline | None, Route | None]]] | None = None
        self._hint_wanted = False
        self._hinting: Task[Hint] | None = None
        self._surveying: Task[Danger] | None = None

    @property
    def hinting(self) -> bool:
        return self._hint_wanted and not (self._hinting and self._hinting.collected)

    @property
    def busy(self) -> bool:
        surveying = self._surveying and not self._surveying.collected
        return bool(self._routing or self.hinting or surveying)

    def lacks(self, cell: Cell) -> bool:
        """Whether the ways to a cell have yet to be asked for."""
        return cell not in self._answered and not (self._routing and self._routing[0] == cell)

    def start_route(self, cell: Cell) -> None:
        """Only one is sought at a time, so any other is given up."""
        if self._routing:
            self._routing[1].cancel()
        game = self._game.copy()
        self._routing = cell, lane("routes").start(advice.ways_to, game.level, game, self._moment, cell)

    def safer(self, cell: Cell) -> Route | None:
        """The planner's route to a cell, if it has a better chance than the beeline."""
        route, line = self.routes.get(cell), self.beelines.get(cell)
        return route if route and line and route.chance > line.route.chance else None

    def want_hint(self) -> None:
        self._hint_wanted = True

    @property
    def lacks_hint(self) -> bool:
        return self._hint_wanted and not self._hinting

    def start_hint(self) -> None:
        game = self._game.copy()
        self._hinting = lane("solver").start(advice.hint, game.level, game)

    def drop_hint(self) -> None:
        if self._hinting:
            self._hinting.cancel()
        self._hint_wanted, self._hinting, self.hint = False, None, None

    def drop_all(self) -> None:
        """The moment is past, and the next one's questions should not wait behind these."""
        self.drop_hint()
        for task in (self._routing and self._routing[1], self._surveying):
            if task:
                task.cancel()

    def want_danger(self) -> None:
        if self._surveying is None:
            game = self._game.copy()
            self._surveying = lane("routes").start(advice.danger_map, game.level, game, DANGER_TICKS)

    def collect(self) -> None:
        """Store the results of the jobs that have finished. A job's error is raised here, once."""
        if self._routing:
            cell, job = self._routing
            self.beelines[cell] = cast(Beeline | None, job.news) or self.beelines.get(cell)
            if job.ready:
                self._routing = None
                self._answered.add(cell)
                self.routes.setdefault(cell, None)
                self.beelines[cell], route = job.collect()
                self._offer(cell, route)
        if self._hinting and self.hinting:
            self.hint = self._hinting.collect() if self._hinting.ready else self._hinting.news
            # With no loot to fetch, the hint is a route to its exit, and the tooltip there must not deny it.
            hint, game = self.hint, self._game
            if hint and hint.route and hint.solution.goal == "ghost" and not game.loot_left:
                self._offer(hint.route.cells[-1], hint.route)
        if self._surveying and self._surveying.ready:
            self.danger = self._surveying.collect()

    def _offer(self, cell: Cell, route: Route | None) -> None:
        if route and route.beats(self.routes.get(cell)):
            self.routes[cell] = route
