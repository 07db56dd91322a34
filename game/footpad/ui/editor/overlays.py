"""What the editor draws over the board: the grid, waypoints, handles and faults."""

from itertools import pairwise

import pygame
from pygame import Rect, Surface

from footpad.editing import level_edits as edits
from footpad.editing.level_edits import Thing
from footpad.ui.board.camera import Camera
from footpad.ui.board.figures import type_size
from footpad.ui.board.motion import ANGLES
from footpad.ui.board.overlays import draw_route
from footpad.ui.board.shapes import brackets, dashes, knob, stroke, swatch, tag
from footpad.ui.board.sprites import look_of, sprite, stamp
from footpad.ui.editor import gestures
from footpad.ui.editor.icons import bubble
from footpad.ui.editor.preview import PreviewedLevel
from footpad.ui.editor.workspace import Workspace
from footpad.ui.kit import theme

_KNOBS = {"aim": "facing, range", "cone": "cone", "radius": "radius"}
_SMALLEST_GRID = 10


def draw_floor(work: Workspace, surface: Surface, showing: PreviewedLevel) -> None:
    """What goes under the sentries: the grid, the best route, the patrols and the party."""
    camera, level, solution = work.camera, showing.sketch.level, work.preview.solution
    _draw_grid(surface, camera, *work.source.size)
    crowded = swatch(camera.size, theme.MIND, 70)
    surface.fblits(
        [(crowded, camera.pixel(cell)) for cell in filter(camera.cells().collidepoint, level.crowd)]
    )
    if work.show_route and solution and solution.route:
        draw_route(surface, camera, solution.route)
    _draw_patrols(work, surface, showing)
    party = [(ally.at, ally.creature) for ally in level.allies]
    for cell, creature in [*party, *([(level.start, level.player)] if level.start else [])]:
        size, centre = max(10, camera.size), camera.middle(cell)
        pygame.draw.aacircle(surface, theme.TEAL, centre, size * 0.54, 2 if cell == level.start else 1)
        stamp(surface, sprite(look_of(creature), round(size * 1.3), round(ANGLES[level.facing])), centre)


def draw_over(work: Workspace, surface: Surface, showing: PreviewedLevel) -> None:
    """What goes over the figures: waypoints, faults and the selection."""
    camera, selected, view = work.camera, work.selected, work.camera.cells()
    for number, sentry in enumerate(work.source.table.sentry):
        chosen = selected is not None and selected[:2] == ("sentry", number)
        if showing.source is work.source and number not in showing.sketch.sentries:  # Its post is at fault.
            stamp(surface, sprite("guard", max(10, camera.size)), camera.middle(sentry.route[0].at))
        elif sentry.rung:  # The board leaves it out until the alarm brings it.
            x, y = camera.middle(sentry.route[0].at)
            stamp(surface, sprite("guard", max(10, camera.size), 90, theme.FAINT), (x, y))
            stamp(surface, tag(f"rung {sentry.rung}", 10, theme.BAD), (x, y + camera.size * 0.6))
        if chosen and sentry.reroute:
            later = [camera.middle(stop.at) for stop in sentry.reroute.route]
            dashes(surface, theme.BAD, later, camera.size / 6, 2)
            for centre in later:
                knob(surface, centre, theme.BAD, min(5, camera.size / 4))
        for part, stop in enumerate(sentry.route):
            centre = camera.middle(stop.at)
            if not view.collidepoint(stop.at) or not (part or work.preview.tick):
                continue
            if chosen:
                stamp(surface, tag(str(part + 1), type_size(camera), theme.NIGHT, theme.GOLD), centre)
            else:
                knob(surface, centre, theme.MUTED, min(5, camera.size / 4))
    for prompt in work.source.table.prompt:
        if prompt.at and view.collidepoint(prompt.at):
            stamp(surface, bubble(max(12, round(camera.size * 0.8))), camera.middle(prompt.at))
    for problem in showing.problems:
        if problem.cell and view.collidepoint(problem.cell):
            pygame.draw.rect(surface, theme.BAD, camera.rect(problem.cell), 2)
            stamp(surface, tag("!", 11, theme.NIGHT, theme.BAD), camera.rect(problem.cell).topright)
    if selected:
        _draw_selection(work, surface, selected)


def _draw_patrols(work: Workspace, surface: Surface, showing: PreviewedLevel) -> None:
    """Bolder than in play, where a faint line is lost on a picture or under a cone."""
    camera, view = work.camera, work.camera.cells()
    for number, legs in zip(showing.sketch.sentries, showing.board.legs, strict=True):
        chosen = work.selected is not None and work.selected[:2] == ("sentry", number)
        for leg in filter(view.clipline, legs):
            a, b = map(camera.middle, leg)
            if chosen:
                pygame.draw.line(surface, theme.GOLD, a, b, 2)
            else:
                dashes(surface, theme.TEXT, (a, b), camera.size / 6, 2)


def _draw_grid(surface: Surface, camera: Camera, width: int, height: int) -> None:
    whole = Rect(camera.origin, (width * camera.size, height * camera.size))
    if camera.size >= _SMALLEST_GRID:
        shown, cells = whole.clip(camera.area), camera.cells().clip((0, 0, width, height))
        down, across = Surface((1, shown.height), pygame.SRCALPHA), Surface((shown.width, 1), pygame.SRCALPHA)
        for line in down, across:
            line.fill((255, 255, 255, 20))
        surface.fblits([(down, (whole.x + x * camera.size, shown.y)) for x in range(cells.left, cells.right)])
        surface.fblits(
            [(across, (shown.x, whole.y + y * camera.size)) for y in range(cells.top, cells.bottom)]
        )
    pygame.draw.rect(surface, theme.LINE, whole.inflate(2, 2), 1)


def _draw_selection(work: Workspace, surface: Surface, thing: Thing) -> None:
    camera = work.camera
    if thing.kind == "wall":
        for a, b in pairwise(work.source.table.wall[thing.number].line):
            stroke(surface, theme.GOLD, camera.pixel(a), camera.pixel(b), 3)
    elif cell := edits.cell_of(work.source, thing):
        brackets(surface, camera.rect(cell).inflate(8, 8), theme.GOLD)
    owner = edits.cell_of(work.source, Thing(thing.kind, thing.number))
    for handle, point in gestures.handles(work).items():
        x, y = camera.pixel(point)
        if owner and isinstance(handle, str):
            dashes(surface, theme.MIND, (camera.middle(owner), (x, y)), 4)
            label = tag(_KNOBS[handle], 11, theme.MIND)
            below = 22 if y + 22 + label.height < camera.area.bottom else -22
            surface.blit(label, label.get_rect(center=(x, y + below)).clamp(camera.area))
        knob(surface, (x, y), theme.MIND, 6 if owner else 4)
