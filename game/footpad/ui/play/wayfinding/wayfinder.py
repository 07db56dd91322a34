"""Finding the way in play: the route to the pointer, walking it, the hint and the danger map."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame

from footpad.planning.plan import Route
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.space.cells import Cell
from footpad.studies.background.advice import Hint
from footpad.studies.background.beeline import Beeline, way_to
from footpad.studies.background.lane import lane
from footpad.ui.history.session import SessionTurn
from footpad.ui.kit.widgets import Command
from footpad.ui.play.modes import PlayModes
from footpad.ui.play.wayfinding.route_jobs import DANGER_TICKS, RouteJobs
from footpad.ui.play.wayfinding.walk import SOMETHING_CHANGED, OwnWalk, PlannedWalk, Walk, warning, what_upset

_REST_SECONDS, _AFTER_A_MOVE_SECONDS, _PATIENCE_SECONDS = 0.12, 0.16, 0.06


class Wayfinder:
    """`step` makes a move of the player's own, and `assist` one of the planner's.

    `may_plan` is asked before the hint or the danger map is turned on.
    """

    def __init__(
        self,
        game: Game,
        modes: PlayModes,
        *,
        step: Callable[[Move], SessionTurn | None],
        assist: Callable[[Move], SessionTurn | None],
        may_plan: Callable[[], bool],
        toast: Callable[[str], object],
    ) -> None:
        self._game, self._modes, self.jobs = game, modes, RouteJobs(game)
        self._step, self._assist, self._may_plan, self._toast = step, assist, may_plan, toast
        self.walk: Walk | None = None
        self.danger_offset: int | None = None
        """How many ticks ahead the danger map looks. None while it is off."""
        self.hovered: Cell | None = None
        self._pointing = False
        """The mouse was used more lately than the keys."""
        self._rested = self._age = 0.0
        lane("routes").warm_up()

    @property
    def route(self) -> Route | None:
        """The planner's: the hint's, or else a safer way to the pointer than the beeline."""
        if self.jobs.hint:
            return self.jobs.hint.route
        return self.jobs.safer(self.hovered) if self.hovered and not self._modes.aiming else None

    @property
    def beeline(self) -> Beeline | None:
        return self.jobs.beelines.get(self.hovered) if self.hovered and not self._modes.aiming else None

    @property
    def hint(self) -> Hint | None:
        """The one that is being walked, or else the one for this moment."""
        return self.walk.hint if self.walk else self.jobs.hint

    @property
    def advising(self) -> bool:
        """The hint or the danger map is on."""
        return bool(self.jobs.hint or self.jobs.hinting) or self.danger_offset is not None

    def commands(self) -> Mapping[str, Command]:
        return {
            "confirm": self._confirm,
            "hint": self._toggle_hint,
            "danger": self._toggle_danger,
            "earlier": partial(self.slide_danger, (self.danger_offset or 0) - 1),
            "later": partial(self.slide_danger, (self.danger_offset or 0) + 1),
        }

    def refresh(self, game: Game) -> None:
        """Forget the routes and the hint, because the game has moved on or been rewound."""
        self.jobs.drop_all()
        self._game = game
        self.jobs, self._rested, self._age = RouteJobs(game), 0, 0

    def drop_advice(self) -> None:
        self.jobs.drop_hint()
        self.danger_offset = None

    def head_for(self, cell: Cell) -> None:
        self.jobs.drop_hint()
        if len(cells := way_to(self._game, cell)) > 1:
            self.walk = OwnWalk(self._game, cells)
        else:
            self._toast("There is no way there")

    def stop(self) -> None:
        self.walk = None

    def notice(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointing = event.type != pygame.KEYDOWN

    def slide_danger(self, offset: float) -> None:
        if self._may_plan():
            self.danger_offset = min(max(round(offset), 0), DANGER_TICKS)

    def walk_on(self, seconds: float) -> None:
        if not (self.walk and (move := self.walk.due(seconds))):
            return
        walk, self.walk, own_view = self.walk, None, self._modes.own_view
        # A click on the next cell is meant, and in the own view a warning would give sentries away.
        careful = walk.cells if isinstance(walk, OwnWalk) and len(walk.cells) > 2 and not own_view else ()
        if careful and (why := warning(self._game, [move, *walk.moves], careful)):
            self._toast(f"Stopped: {why}")
            return
        turn = self._step(move) if isinstance(walk, OwnWalk) else self._assist(move)
        walk.look_ahead(self._game)
        if not turn or self._game.result != "playing":
            return
        if walk.moves and not walk.is_upset_by(turn):
            self.walk = walk
        elif walk.hint:
            self._toast(f"Stopped. {what_upset(turn)} Planning again")
            self.jobs.want_hint()
        elif walk.moves:
            self._toast(f"Stopped. {SOMETHING_CHANGED if own_view else what_upset(turn)}")
        else:
            self._pointing = False  # or a tooltip on the player's own cell would cover the way on

    def update(self, seconds: float, pointed: Cell | None) -> None:
        """`pointed` is the cell under the pointer."""
        cell = pointed if self._pointing and not self.walk else None
        self.hovered, self._rested = cell, self._rested + seconds if cell == self.hovered else 0
        self._age += seconds
        if self._game.result == "playing":
            self.jobs.collect()
            if self.danger_offset is not None and not self.walk:
                self.jobs.want_danger()

    def ask(self, has_time: bool) -> bool:
        """Send off a question, if one is waiting. That takes a while, so it waits a little for a quiet frame.

        Returns whether it sent one.
        """
        modes, jobs, cell, game = self._modes, self.jobs, self.hovered, self._game
        patience = 0 if has_time else _PATIENCE_SECONDS
        if game.result != "playing":
            return False
        if jobs.lacks_hint and self._age >= _AFTER_A_MOVE_SECONDS + patience:
            jobs.start_hint()
            return True
        resting = self._rested >= _REST_SECONDS + patience and not (modes.own_view or modes.aiming)
        if cell and resting and game.space.can_stand(cell) and jobs.lacks(cell):
            jobs.start_route(cell)
            return True
        return False

    def _confirm(self) -> None:
        if (route := self.route) and route.moves:
            self.walk = PlannedWalk(self._game, route, self.jobs.hint)
        elif self.beeline:
            self.head_for(self.beeline.cells[-1])

    def _toggle_hint(self) -> None:
        if self.jobs.hint or self.jobs.hinting:
            self.jobs.drop_hint()
        elif self._may_plan():
            self.danger_offset = None
            self.jobs.want_hint()

    def _toggle_danger(self) -> None:
        self.jobs.drop_hint()
        self.danger_offset = 0 if self.danger_offset is None and self._may_plan() else None
