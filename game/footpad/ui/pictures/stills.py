"""Pictures of a game for scripts and files. None of them needs a display."""

from collections.abc import Callable
from io import BytesIO

import numpy as np
import pygame
from numpy.typing import NDArray

from footpad.errors import FootpadError
from footpad.sim.game import Game
from footpad.ui.board.board import Board, Layers
from footpad.ui.board.camera import LARGEST_CELL, Camera
from footpad.ui.kit import theme

LONGEST_SIDE = 4096


def whole_map(
    game: Game, cell: int = 24, underlay: Callable[[pygame.Surface, Camera], None] | None = None
) -> pygame.Surface:
    """A picture of the map at `cell` pixels a cell, or fewer if it would be longer than `LONGEST_SIDE`."""
    if not 1 <= cell <= LARGEST_CELL:
        raise FootpadError(f"a cell must be from 1 to {LARGEST_CELL} pixels, not {cell}.")
    space = game.space
    cell = min(cell, LONGEST_SIDE // max(space.width, space.height))
    surface = pygame.Surface((space.width * cell, space.height * cell))
    camera = Camera.fitting(space, surface.get_rect())
    layers = Layers(underlay=(lambda: underlay(surface, camera)) if underlay else None)
    draw_live(surface, camera, game, layers)
    return surface


def thumbnail(game: Game, size: tuple[int, int], layers: Layers) -> pygame.Surface:
    """A picture of the whole map, fitted to this many pixels."""
    space = game.space
    canvas = pygame.Surface((max(size[0], space.width), max(size[1], space.height)))
    Board(game.level).draw(canvas, Camera.fitting(space, canvas.get_rect()), game, layers)
    if canvas.size == size:
        return canvas
    picture = pygame.Surface(size)
    fitted = canvas.get_rect().fit(picture.get_rect())
    picture.fill(theme.NIGHT)
    picture.blit(pygame.transform.smoothscale(canvas, fitted.size), fitted)
    return picture


def draw_live(surface: pygame.Surface, camera: Camera, game: Game, layers: Layers) -> None:
    """Draw a game that a script goes on changing, on the one board kept for its level."""
    # The board keeps what it works out for a game and tick, so it is given a game that stays as it is.
    game.survey.once(Board, lambda: Board(game.level)).draw(surface, camera, game.copy(), layers)


def as_array(game: Game, cell: int = 24) -> NDArray[np.uint8]:
    """The picture of the map as an array, indexed by row, column and RGB channel."""
    return np.ascontiguousarray(pygame.surfarray.array3d(whole_map(game, cell)).swapaxes(0, 1))


def as_png(game: Game, cell: int = 24) -> bytes:
    return png_of(whole_map(game, cell))


def png_of(surface: pygame.Surface) -> bytes:
    pygame.image.save(surface, file := BytesIO(), "png")
    return file.getvalue()
