"""The solver's answer, drawn on the level."""

from itertools import pairwise
from pathlib import Path

import pygame

from footpad.errors import FootpadError
from footpad.formats.files.toml_file import save_atomically
from footpad.planning.solver import Solution
from footpad.sim.game import Game
from footpad.ui.board.camera import Camera
from footpad.ui.board.shapes import brackets, stroke, tag
from footpad.ui.kit import theme
from footpad.ui.pictures.stills import png_of, whole_map

_CELL = 40
_CAPTION = 44
_NARROWEST = 640


def save_route_picture(game: Game, solution: Solution, path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise FootpadError(f"{path}: the picture's name must end in .png.")
    route = solution.route

    def draw_route(surface: pygame.Surface, camera: Camera) -> None:
        for a, b in (step for each in (route.stretches if route else ()) for step in pairwise(each)):
            stroke(surface, theme.TEAL, camera.middle(a), camera.middle(b), max(2, camera.size / 9))
        for cell in (cell for barrier in solution.barriers for cell in barrier.cells):
            brackets(surface, camera.rect(cell), theme.BAD, 3)

    board = whole_map(game, _CELL, draw_route)
    camera = Camera.fitting(game.space, board.get_rect())
    for check in route.checks if route else ():
        if check.chance < 1:
            label = tag(
                f"{theme.percent(check.chance)} on tick {check.tick}", 14, theme.chance_colour(check.chance)
            )
            board.blit(label, label.get_rect(midtop=camera.rect(check.at).midbottom).clamp(board.get_rect()))
    picture = pygame.Surface((max(board.width, _NARROWEST), board.height + _CAPTION))
    picture.fill(theme.NIGHT)
    picture.blit(board, board.get_rect(midtop=(picture.width // 2, _CAPTION)))
    verdict = f"{theme.exactly(route.chance)} in {route.ticks} ticks" if route else "no ghost route"
    caption = f"{game.level.name}: {verdict}{'' if solution.exact else ' (the best found)'}"
    picture.blit(theme.lettering(caption, 20, bold=True, width=picture.width - 24), (12, 8))
    save_atomically(path, png_of(picture))
