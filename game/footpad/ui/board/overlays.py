"""Plans and explanations, drawn on the floor."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import pygame
from pygame import Surface

from footpad.planning.plan import Route
from footpad.planning.routes import Danger
from footpad.sim.game import Game
from footpad.sim.queries.explain import Watching
from footpad.space.cells import Cell, bends
from footpad.ui.board.camera import Camera
from footpad.ui.board.cones import GLIMPSE, fill_for
from footpad.ui.board.figures import type_size
from footpad.ui.board.shapes import dashes, shade, stroke, tag
from footpad.ui.board.sprites import stamp
from footpad.ui.kit import theme


def draw_path(
    surface: Surface, camera: Camera, cells: Sequence[Cell], colour: theme.Colour, thin: bool = False
) -> None:
    view, width = camera.cells().inflate(2, 2), max(2, camera.size / (20 if thin else 11))
    shown = ((a, b) for a, b in pairwise(bends(cells)) if view.clipline(a, b))
    lines = [(camera.middle(a), camera.middle(b)) for a, b in shown]
    for ink, thickness in ((theme.NIGHT, width + 3), (colour, width)):
        for a, b in lines:
            stroke(surface, ink, a, b, thickness)
    if len(cells) > 1:
        pygame.draw.aacircle(surface, colour, camera.middle(cells[-1]), width * 2)


def draw_route(surface: Surface, camera: Camera, route: Route) -> None:
    for stretch in route.stretches:
        draw_path(surface, camera, stretch, theme.TEAL)
    draw_chances(surface, camera, route)


def draw_chances(surface: Surface, camera: Camera, route: Route) -> None:
    """The chance of passing, on each cell where a check can fail."""
    chances: dict[Cell, float] = {}
    for check in (check for check in route.checks if check.chance < 1):
        chances[check.at] = chances.get(check.at, 1) * float(check.chance)
    for cell, chance in chances.items():
        label = tag(theme.percent(chance), type_size(camera) - 1, theme.chance_colour(chance))
        stamp(surface, label, camera.middle(cell))


def draw_tricks(surface: Surface, camera: Camera, tricks: Sequence[tuple[Cell, str]]) -> None:
    """Ring the cell where each happens, and name it below, clear of a sentry's marks and the other names."""
    words: dict[Cell, list[str]] = {}
    taken: list[pygame.Rect] = []
    for cell, word in tricks:
        words.setdefault(cell, []).append(word)
    for cell, named in words.items():
        x, y = camera.middle(cell)
        pygame.draw.aacircle(surface, theme.GOLD, (x, y), camera.size * 0.45, 2)
        label = tag(", ".join(dict.fromkeys(named)), type_size(camera) - 1, theme.GOLD)
        rect = label.get_rect(midtop=(x, y + camera.size * 0.5))
        while rect.collidelist(taken) >= 0:
            rect.y += rect.height
        taken.append(surface.blit(label, rect))


def draw_sight_lines(
    surface: Surface, camera: Camera, game: Game, cell: Cell, lines: Sequence[Watching]
) -> None:
    """Draw the sentries' lines of sight to a cell.

    A line is solid for plain sight, long dashes for a glimpse, and short dashes if it is clear but the
    sentry would see nothing.
    """
    for line in lines:
        ends = camera.middle(game.body(line.sentry).at), camera.middle(cell)
        if line.sight == "plain":
            stroke(surface, theme.TEXT, *ends, 2.5)
        elif line.sight == "glimpse":
            dashes(surface, GLIMPSE, ends, 8, 3)
        elif line.cover != "total":
            dashes(surface, theme.MUTED, ends, 3)


def draw_mind(
    surface: Surface, camera: Camera, at: Cell, plan: Sequence[Cell], heat: Mapping[Cell, float]
) -> None:
    shade(surface, camera, heat, theme.MIND)
    draw_path(surface, camera, (at, *plan), theme.MIND)


def draw_danger(surface: Surface, camera: Camera, danger: Danger, offset: int) -> None:
    """At 0, how often each cell is watched. Otherwise, the cells watched that many ticks from now."""
    if not offset:
        shade(surface, camera, danger.share, theme.BAD)
        return
    view = camera.cells()
    for cell, sight in danger.at(offset)[0].items():
        if view.collidepoint(cell):
            surface.blit(fill_for(sight, camera.size), camera.rect(cell))
