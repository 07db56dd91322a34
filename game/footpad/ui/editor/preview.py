"""The level as it would play, kept in step with the edits. Slow work is done off the window's thread."""

from concurrent.futures import wait
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.editing.sketch import Problem, Sketch, same_ground, sketch
from footpad.errors import FootpadError
from footpad.formats.files.disk import stamp_of
from footpad.formats.files.framing import Box, framed
from footpad.formats.files.paths import path_at
from footpad.formats.importers.by_suffix import load_picture
from footpad.formats.options.overrides import Overrides
from footpad.planning.solver import Solution
from footpad.sim.game import Game
from footpad.space.cells import Direction
from footpad.space.space import Space
from footpad.studies.background.advice import best_route
from footpad.studies.background.job import Job
from footpad.studies.background.lane import Task, lane
from footpad.ui.board.board import Board
from footpad.ui.board.cones import watched_cells

if TYPE_CHECKING:
    from PIL.Image import Image

_CALM_SECONDS = 0.25
_STEPPING_SECONDS = 0.006
_EFFORTS = 0.1, 1  # A quick answer, then as good a one as `footpad solve` gives.
_SPANS = 24, 400


@dataclass
class PreviewedLevel:
    """One version of the document, built into a level that can be drawn."""

    source: Source
    sketch: Sketch
    board: Board
    moments: list[Game]
    """The patrols at each tick, as far as they have been run."""

    @property
    def problems(self) -> tuple[Problem, ...]:
        trouble = self.board.ground.trouble
        return (*self.sketch.problems, *([Problem(trouble, stops_play=False)] if trouble else []))

    @property
    def span(self) -> int:
        """Ticks enough to show the longest patrol."""
        longest = max((len(beat.poses) for beat in self.sketch.level.survey.beats), default=0)
        return min(max(longest, _SPANS[0]), _SPANS[1])

    def facing(self, number: int) -> Direction | None:
        """The way that one of the file's sentries faces at the start."""
        kept = self.sketch.sentries
        return self.moments[0].state.sentries[kept.index(number)].facing if number in kept else None


class LivePreview:
    """Rebuilds and solves the level after each edit. `showing` is the latest version to be built."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.showing: PreviewedLevel | None = None
        self.trouble = ""
        """Why the latest edit cannot be shown."""
        self.solution: Solution | None = None
        self.unsolved = ""
        """Why the solver gave no answer."""
        self.tick = 0
        self._wanted: Source | None = None
        self._building: Job[PreviewedLevel] | None = None
        self._solving: Task[Solution] | None = None
        self._efforts: list[float] = []
        self._calm = 0.0

    @property
    def searching(self) -> bool:
        return bool(self._efforts)

    @property
    def current(self) -> bool:
        return self._wanted is self._document.source and self._building is None

    @property
    def playable(self) -> bool:
        sound = self.showing is not None and not any(each.stops_play for each in self.showing.problems)
        return sound and not self.trouble

    @property
    def game(self) -> Game:
        assert self.showing
        return self.showing.moments[min(self.tick, len(self.showing.moments) - 1)]

    def update(self, seconds: float) -> None:
        try:
            self._follow()
            self._run_patrols()
        except FootpadError as error:
            self.trouble = str(error).lstrip(", ")
        self._calm += seconds
        if self.current and self.playable and self._calm >= _CALM_SECONDS:
            self._solve()

    def make_way(self, seconds: float) -> None:
        """Wait a little for the level to be built, which gets little time while the window keeps drawing."""
        if self._building:
            wait([self._building.future], seconds)

    def rest(self) -> None:
        """Stop the solver. It starts again with the next update."""
        if self._solving:
            self._solving.cancel()
            self._solving = None

    def _follow(self) -> None:
        source, before = self._document.source, self.showing
        if self._building and self._building.ready:
            job, self._building = self._building, None
            self.showing = job.collect()
            if before:
                self.showing.board.ground.inherit(before.board.ground)
            before = self.showing
        if source is self._wanted or self._building:
            return
        self.rest()
        self._wanted, self._calm, self._efforts, self.solution = source, 0, list(_EFFORTS), None
        self.trouble = self.unsolved = ""
        build = partial(_build, source, self._document.folder, self._document.overrides)
        if before and same_ground(before.source, source):
            # The Space is in use for drawing, and its caches are for one thread.
            self.showing = build(before.sketch.level.space)
            self.showing.board.ground, self.showing.board.cones = before.board.ground, before.board.cones
        else:
            self._building = Job(partial(build, None))

    def _run_patrols(self) -> None:
        deadline = perf_counter() + _STEPPING_SECONDS
        if self.showing and not self.trouble:
            self.tick, moments = min(self.tick, self.showing.span), self.showing.moments
            while len(moments) <= self.tick and perf_counter() < deadline:
                game = moments[-1].copy()
                game.play("wait")
                moments.append(game)

    def _solve(self) -> None:
        if self._solving and self._solving.ready:
            job, self._solving = self._solving, None
            try:
                found = job.collect()
            except FootpadError as error:
                self.unsolved, self._efforts = str(error), []
                return
            self._efforts = [] if found.exact else self._efforts[1:]
            if not self.solution or found.chance >= self.solution.chance:
                self.solution = found
        if self._efforts and self.showing and not self._solving:
            self._solving = lane("solver").start(best_route, self.showing.sketch.level, self._efforts[0])


def _build(source: Source, folder: Path, overrides: Overrides, space: Space | None) -> PreviewedLevel:
    made = sketch(source, folder, overrides, space)
    if space:  # The ground is kept as it is, picture and all.
        return PreviewedLevel(source, made, Board(made.level), [Game(made.level, intruder=False)])
    if name := source.table.picture:
        path = path_at(folder, name)
        floor = partial(_floor, path, stamp_of(path), source.table.picture_box, source.size)
        made = replace(made, level=replace(made.level, picture=floor))
    board, game = Board(made.level), Game(made.level, intruder=False)
    board.ground.shows_tracing = True
    # Filling the caches here spares the frame that first draws it.
    board.ground.warm(game.surroundings())
    watched_cells(game, game.state.sentries)
    for sentry in game.state.sentries:
        board.cones.prepare(sentry.at, game.eyes(sentry), game.state.world.doors)
    return PreviewedLevel(source, made, board, [game])


@lru_cache(maxsize=1)
def _floor(path: Path, stamp: object, box: Box | None, cells: tuple[int, int]) -> "Image":
    return framed(partial(_picture, path, stamp), box, cells)


@lru_cache(maxsize=1)
def _picture(path: Path, stamp: object) -> "Image":
    return load_picture(path)
