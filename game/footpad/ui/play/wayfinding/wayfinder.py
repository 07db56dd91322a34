"""Finding the way in play: the route to the pointer, walking it, the hint and the danger map."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

import pygame

from footpad.planning.solver import Route
from footpad.sim.moves import Move
from footpad.space.cells import Cell, toward
from footpad.ui.kit.widgets import Command
from footpad.ui.play.wayfinding.route_jobs import DANGER_TICKS, RouteJobs
from footpad.ui.play.wayfinding.walk import Walk, upset

if TYPE_CHECKING:
    from footpad.ui.play.scene import PlayScene

_REST_SECONDS = 0.12


class Wayfinder:
    def __init__(self, scene: "PlayScene") -> None:
        self._scene, self.jobs = scene, RouteJobs(scene.game)
        self.walk: Walk | None = None
        self.danger_offset: int | None = None
        """None while the danger map is off."""
        self.hovered: Cell | None = None
        self._pointing = False
        """The mouse was used more lately than the keys."""
        self._goal: Cell | None = None
        """A cell that was clicked before its route was known."""
        self._rested = 0.0

    @property
    def route(self) -> Route | None:
        """The one on show: the hint, or else the way to the pointer."""
        if self.jobs.hint:
            return self.jobs.hint.route
        return self.jobs.routes.get(self.hovered) if self.hovered and not self._scene.aiming else None

    @property
    def under_way(self) -> bool:
        return bool(self.walk or self._goal)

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

    def refresh(self) -> None:
        """The game has moved on, or back."""
        self.jobs.drop_hint()
        self.jobs, self._goal, self._rested = RouteJobs(self._scene.game), None, 0

    def drop_advice(self) -> None:
        self.jobs.drop_hint()
        self.danger_offset = None

    def head_for(self, cell: Cell) -> None:
        self.jobs.drop_hint()
        self._goal = cell

    def stop(self) -> None:
        self.walk = self._goal = None

    def notice(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointing = event.type != pygame.KEYDOWN

    def slide_danger(self, offset: float) -> None:
        if self._may_plan():
            self.danger_offset = min(max(round(offset), 0), DANGER_TICKS)

    def walk_on(self, seconds: float) -> None:
        scene = self._scene
        if self.walk and (move := self.walk.due(seconds)):
            walk, self.walk = self.walk, None
            turn = scene.play(move)
            if turn and walk.moves and scene.game.result == "playing":
                self.walk = None if upset(turn.events) else walk
                if not self.walk:
                    scene.app.toast("Stopped: something has changed")

    def update(self, seconds: float) -> None:
        scene = self._scene
        pointing = self._pointing and not (self.walk or scene.rewinder.inside)
        cell = scene.view.cell(scene.app.pointer) if pointing else None
        self.hovered, self._rested = cell, self._rested + seconds if cell == self.hovered else 0
        if scene.game.result == "playing":
            self._plan()

    def _plan(self) -> None:
        scene, jobs, goal = self._scene, self.jobs, self._goal
        resting_on = self.hovered if self._rested >= _REST_SECONDS else None
        jobs.collect()
        if goal and (scene.own_view or goal in jobs.routes):
            self._set_off(goal, jobs.routes.get(goal))
        elif goal:
            jobs.want_route(goal)
        elif resting_on and not (scene.own_view or scene.aiming) and scene.game.space.can_stand(resting_on):
            jobs.want_route(resting_on)
        if self.danger_offset is not None and not self.walk:
            jobs.want_danger()

    def _set_off(self, goal: Cell, route: Route | None) -> None:
        """With no unnoticed route, a click takes one step of the shortest."""
        scene = self._scene
        self._goal, at = None, scene.game.state.player.at
        if route:
            self.walk = Walk(scene.game, route)
        elif path := scene.game.space.path(at, goal):
            scene.play(Move(toward(at, path.cells[1])))
        else:
            scene.app.toast("There is no way there")

    def _confirm(self) -> None:
        if (route := self.route) and route.moves:
            self.walk = Walk(self._scene.game, route)

    def _may_plan(self) -> bool:
        scene = self._scene
        if scene.own_view:
            key = scene.app.keys.label("own-view")
            scene.app.toast(f"That would show what you cannot see. {key} shows everything.")
        scene.rewinder.leave_move()
        return not scene.own_view and scene.game.result == "playing"

    def _toggle_hint(self) -> None:
        if self.jobs.hint or self.jobs.hinting:
            self.jobs.drop_hint()
        elif self._may_plan():
            self.danger_offset = None
            self.jobs.want_hint()

    def _toggle_danger(self) -> None:
        self.jobs.drop_hint()
        self.danger_offset = 0 if self.danger_offset is None and self._may_plan() else None
