"""Routes, hints and the danger map for one moment of a game. All are worked out in the background."""

from functools import cached_property

from footpad.planning.plan import Route
from footpad.planning.routes import Danger, Planner, danger
from footpad.planning.solver import Solution, solve
from footpad.sim.game import Game
from footpad.space.cells import Cell
from footpad.ui.kit.jobs import Job

DANGER_TICKS = 60


class RouteJobs:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.routes: dict[Cell, Route | None] = {}
        """The answers so far. None means that every way there is noticed."""
        self.hint: Solution | None = None
        self.danger: Danger | None = None
        self._routing: tuple[Cell, Job[Route | None]] | None = None
        self._hinting: Job[Solution] | None = None
        self._surveying: Job[Danger] | None = None

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self._game)

    @property
    def hinting(self) -> bool:
        return self._hinting is not None and not self._hinting.future.done()

    @property
    def busy(self) -> bool:
        return self._routing is not None or any(
            job and not job.collected for job in (self._hinting, self._surveying)
        )

    def want_route(self, cell: Cell) -> None:
        """Start looking for a route to a cell. Only one is sought at a time, so call it on each frame."""
        if cell not in self.routes and self._routing is None:
            planner = self._planner
            self._routing = cell, Job(lambda _: planner.route_to(cell))

    def want_hint(self) -> None:
        game = self._game.copy()
        self._hinting = self._hinting or Job(lambda check: solve(game, watch=check))

    def drop_hint(self) -> None:
        if self._hinting:
            self._hinting.cancel()
        self._hinting = self.hint = None

    def want_danger(self) -> None:
        if self._surveying is None:
            game = self._game.copy()
            self._surveying = Job(lambda _: danger(game, DANGER_TICKS))

    def collect(self) -> None:
        """Store the results of the jobs that have finished. A job's error is raised here, once."""
        if self._routing and self._routing[1].ready:
            (cell, job), self._routing = self._routing, None
            self.routes[cell] = None
            self.routes[cell] = job.collect()
        if self._hinting and self._hinting.ready:
            self.hint = self._hinting.collect()
        if self._surveying and self._surveying.ready:
            self.danger = self._surveying.collect()
