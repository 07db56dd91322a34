"""A board that can be zoomed and panned, on which figures glide."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect, Surface

from footpad.sim.events import PLAYER, Event
from footpad.sim.game import Game
from footpad.space.cells import Cell
from footpad.space.features import Point
from footpad.ui.board.board import Board, Layers
from footpad.ui.board.camera import PANS, Camera
from footpad.ui.board.effects import BoardEffects
from footpad.ui.board.motion import GLIDE_SECONDS, Motion
from footpad.ui.kit.spare_time import SLOW_FRAME_SECONDS, Steps
from footpad.ui.kit.widgets import Command, Pixel, clipped, wheel_steps

_SMALLEST_FIT, _LARGEST_FIT, _CLOSE_UP = 20, 64, 34
_FIRST_SHARE, _RELIGHT_SHARE = 0.15, 0.4
_LONGEST_STALE_SECONDS, _LONGEST_UNLIT_SECONDS = 0.12, 0.3


class Viewport:
    def __init__(self, game: Game, smallest_fit: int = _SMALLEST_FIT) -> None:
        self.board, self.motion, self.effects = Board(game.level), Motion(game), BoardEffects()
        self.camera = Camera(Rect(0, 0, 0, 0))
        self.focus: int | None = game.state.player.id
        """The number of whoever the camera follows."""
        self._space, self._smallest_fit = game.space, smallest_fit
        self._zoomed = self._panned = False
        self._drawn = self._lit = game
        self._prepared: Game | None = None
        self._has_cones = self._slow = False
        self._age = 0.0
        """Seconds since `show`."""

    def show(self, game: Game, events: Iterable[Event] = (), seconds: float = GLIDE_SECONDS) -> None:
        """Glide the figures to their places in this game, and start the effects of these events."""
        self.motion.head_for(game, seconds)
        self._age = 0
        self.effects.add(events, game.survey.members if game.survey.sneaks_as_party else (PLAYER,))
        if self.focus in game.survey.members:
            self.focus = game.state.player.id
        self._panned = self._panned and not game.state.present

    def place(self, area: Rect) -> None:
        if area != self.camera.area:
            self.camera.area = area
            if not self._zoomed:
                self.reset()

    def reset(self) -> None:
        """Show the whole map if its cells would be big enough to read, and else close in on `focus`."""
        self._zoomed = self._panned = False
        self.camera = camera = Camera.fitting(self._space, self.camera.area, _LARGEST_FIT)
        if camera.size < self._smallest_fit:
            camera.size, camera.centre = _CLOSE_UP, self._focus_point() or camera.centre
        camera.keep_on(self._space)

    def cell(self, pixel: Pixel | None) -> Cell | None:
        """The cell of the map under a pixel."""
        if pixel is None or not self.camera.area.collidepoint(pixel):
            return None
        x, y = self.camera.cell(pixel)
        return (x, y) if 0 <= x < self._space.width and 0 <= y < self._space.height else None

    def commands(self) -> Mapping[str, Command]:
        pans = {f"pan-{way}": partial(self._pan, x, y) for way, (x, y) in PANS.items()}
        return {
            **pans,
            "zoom-in": partial(self._zoom, 1),
            "zoom-out": partial(self._zoom, -1),
            "centre": self.reset,
        }

    def handle(self, event: pygame.Event, pointer: Pixel | None) -> None:
        """The wheel zooms, and the right or middle button drags."""
        if event.type == pygame.MOUSEWHEEL and pointer and self.camera.area.collidepoint(pointer):
            self._zoom(wheel_steps(event), pointer)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons[1:]):
            self._pan(-event.rel[0], -event.rel[1])

    def update(self, seconds: float) -> None:
        self._age, self._slow = self._age + seconds, seconds >= SLOW_FRAME_SECONDS
        self.motion.update(seconds)
        self.effects.update(seconds)
        if not self._panned and (point := self._focus_point()):
            self.camera.follow(point, min(1, 8 * seconds))
        self.camera.keep_on(self._space)

    def preparing(self, game: Game, own_view: bool) -> Steps:
        """Work out a game's cones and words in pieces. They and its light are drawn a little late for it."""
        self._prepared, self._has_cones = game, False

        def steps() -> Steps:
            yield from self.board.preparing_now(self.camera, game, own_view)
            self._has_cones = True

        return steps()

    def relighting(self, game: Game) -> Steps:
        """Light the ground for a game a piece at a time, and then show it all at once."""
        yield from self.board.ground.preparing(self.camera, game.surroundings())
        self._lit = game

    def draw(self, surface: Surface, game: Game, layers: Layers) -> None:
        places = layers.places or self.motion.places
        # A move's work is spread along its glide: the cones follow a frame or two late, and the light after.
        moved, share, prepared = game is not self._drawn, self.motion.share, game is self._prepared
        if moved or (self._age > _LONGEST_UNLIT_SECONDS if prepared else share > _RELIGHT_SHARE):
            self._lit, self._drawn = self._drawn, game
        first = moved and share < _FIRST_SHARE
        if prepared and not self._slow:
            first = moved or not (self._has_cones or self._age > _LONGEST_STALE_SECONDS)
        layers = replace(
            layers, lit_as=self._lit, setting_off=first, places=places, falling=self.effects.falling
        )
        self.board.draw(surface, self.camera, game, layers)
        with clipped(surface, self.camera.area):
            self.effects.draw(surface, self.camera, places, self.board.unseen(game, layers.own_view))

    def _focus_point(self) -> Point | None:
        place = None if self.focus is None else self.motion.places.get(self.focus)
        return (place.at[0] + 0.5, place.at[1] + 0.5) if place else None

    def _zoom(self, steps: int, about: Pixel | None = None) -> None:
        self._zoomed, self._panned = True, self._panned or about is not None
        self.camera.zoom(steps, about)

    def _pan(self, dx: int, dy: int) -> None:
        self._panned = True
        self.camera.pan(dx, dy)
