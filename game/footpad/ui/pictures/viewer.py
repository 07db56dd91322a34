"""A window that only shows a game, for a script that is playing it."""

import pygame

from footpad.sim.game import Game
from footpad.ui.board.board import Layers
from footpad.ui.board.camera import Camera
from footpad.ui.kit import theme
from footpad.ui.pictures.stills import draw_live
from footpad.ui.shell.display import open_window


class Viewer:
    def __init__(self, frames_a_second: int) -> None:
        self._window: pygame.Window | None = open_window()
        self._clock, self._rate = pygame.Clock(), frames_a_second

    def show(self, game: Game) -> None:
        """Draw one frame. Once the window has been closed, the script runs on without it."""
        if self._window and any(
            event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in pygame.event.get()
        ):
            self.close()
        if self._window:
            surface = self._window.get_surface()
            surface.fill(theme.NIGHT)
            draw_live(surface, Camera.fitting(game.space, surface.get_rect()), game, Layers())
            self._window.flip()
            self._clock.tick(self._rate)

    def close(self) -> None:
        if self._window:
            self._window.destroy()
        self._window = None
