"""Routes, hints and the danger map for one moment of a game. All are worked out in other processes."""

from itertools import count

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
        self._lining: tuple[Cell, Task[Beeline | None]] | None = None
        self.hint: Hint | None = None
        """While `hinting`, the best so far."""
        self.danger: Danger | None = None
        self._routing: tuple[Cell, Task[Route | None]] | None = None
        self._hint_wanted = False
        self._hinting: Task[Hint] | None = None
        self._surveying: Task[Danger] | None = None

    @property
    def hinting(self) -> bool:
        return self._hint_wanted and not (self._hinting and self._hinting.collected)

    @property
    def busy(self) -> bool:
        surveying = self._surveying and not self._surveying.collected
        return bool(self._lining or self._routing or self.hinting or surveying)

    def want_route(self, cell: Cell) -> None:
        """Ask for the beeline to a cell, then the planner's route. Call it on each frame."""
        if self._lining:
            return
        if self._routing and self._routing[0] != cell:  # The pointer has moved on.
            self._routing[1].cancel()
            self._routing = None
        if cell not in self.beelines:
            game = self._game.copy()
            self._lining = cell, lane("routes").start(advice.beeline_to, game.level, game, cell)
        elif (
            not (self._routing or cell in self.routes)
            and (line := self.beelines[cell])
            and line.route.chance < 1
        ):
            game = self._game.copy()
            self._routing = cell, lane("routes").start(advice.route_to, game.level, game, self._moment, cell)

    def safer(self, cell: Cell) -> Route | None:
        """The planner's route to a cell, if it has a better chance than the beeline."""
        route, line = self.routes.get(cell), self.beelines.get(cell)
        return route if route and line and route.chance > line.route.chance else None

    def want_hint(self) -> None:
        self._hint_wanted = True

    def start_hint(self) -> None:
        """Send the game off, if a hint is wanted. That takes too long for the frame of a move."""
        if self._hint_wanted and not self._hinting:
            game = self._game.copy()
            self._hinting = lane("solver").start(advice.hint, game.level, game)

    def drop_hint(self) -> None:
        if self._hinting:
            self._hinting.cancel()
        self._hint_wanted, self._hinting, self.hint = False, None, None

    def drop_all(self) -> None:
        """The moment is past, and the next one's questions should not wait behind these."""
        self.drop_hint()
        for task in (self._lining and self._lining[1], self._routing and self._routing[1], self._surveying):
            if task:
                task.cancel()

    def want_danger(self) -> None:
        if self._surveying is None:
            game = self._game.copy()
            self._surveying = lane("routes").start(advice.danger_map, game.level, game, DANGER_TICKS)

    def collect(self) -> None:
        """Store the results of the jobs that have finished. A job's error is raised here, once."""
        if self._lining and self._lining[1].ready:
            (cell, lining), self._lining = self._lining, None
            self.beelines[cell] = None
            self.beelines[cell] = lining.collect()
        if self._routing and self._routing[1].ready:
            (cell, job), self._routing = self._routing, None
            self.routes.setdefault(cell, None)
            self._offer(cell, job.collect())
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
