"""The solver's answer, drawn on the level."""

from fractions import Fraction
from itertools import pairwise
from math import prod
from pathlib import Path

import pygame

from footpad.errors import FootpadError
from footpad.formats.files.disk import save_atomically
from footpad.planning.plan import Route
from footpad.planning.solver import Solution
from footpad.sim.foresight.preview import Check
from footpad.sim.game import Game
from footpad.text import how_many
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
    for checks in _risks(game, route) if route else ():
        chance = prod((check.chance for check in checks), start=Fraction(1))
        when = f"on tick {checks[0].tick}"
        when = f"in {len(checks)} checks from tick {checks[0].tick}" if checks[1:] else when
        label = tag(f"{theme.percent(chance)} {when}", 14, theme.chance_colour(chance))
        board.blit(label, label.get_rect(midtop=camera.rect(checks[0].at).midbottom).clamp(board.get_rect()))
    picture = pygame.Surface((max(board.width, _NARROWEST), board.height + _CAPTION))
    picture.fill(theme.NIGHT)
    picture.blit(board, board.get_rect(midtop=(picture.width // 2, _CAPTION)))
    caption = f"{game.level.name}: {_verdict(solution)}"
    picture.blit(theme.lettering(caption, 20, bold=True, width=picture.width - 24), (12, 8))
    save_atomically(path, png_of(picture))


def _verdict(solution: Solution) -> str:
    bound = [f"at most {theme.percent(solution.at_most)}"] * (solution.at_most < 1)
    if route := solution.route:
        ticks = how_many(route.ticks, "tick")
        if solution.interval:
            low, high = map(theme.percent, solution.interval)
            return f"about {theme.percent(route.chance)} ({low} to {high}) in {ticks}"
        words = f"{theme.exactly(route.chance)} in {ticks}"
        if solution.estimate:
            return f"{words}, for this seed only"
        words = "at least " * (not route.ahead.complete) + words
        return words if solution.exact else f"{words} ({'; '.join(['the best found', *bound])})"
    words = f"no {solution.goal} route"
    return words if solution.exact else "; ".join([f"{words} found", *bound])


def _risks(game: Game, route: Route) -> list[list[Check]]:
    """The checks that may fail. A party's on one cell share a label, or each would hide the last."""
    groups: dict[object, list[Check]] = {}
    for number, check in enumerate(route.checks):
        if check.chance < 1:
            groups.setdefault(check.at if game.survey.sneaks_as_party else number, []).append(check)
    return list(groups.values())
