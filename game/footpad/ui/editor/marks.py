"""What the editor draws over the board: the grid, waypoints, handles, faults and the tool in use."""

from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from footpad.editing import level_edits as edits
from footpad.editing.level_edits import Thing
from footpad.ui.board import tiles
from footpad.ui.board.camera import Camera
from footpad.ui.board.figures import type_size
from footpad.ui.board.motion import ANGLES
from footpad.ui.board.overlays import draw_route
from footpad.ui.board.shapes import brackets, dashes, stroke, swatch, tag
from footpad.ui.board.sprites import look_of, sprite, stamp
from footpad.ui.editor import gestures
from footpad.ui.editor.preview import PreviewedLevel
from footpad.ui.editor.tools import Tool
from footpad.ui.editor.workspace import Workspace
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Pixel

_WOOD = (186, 128, 66)
_INKS = {"wall": tiles.WALL_EDGE, "door": _WOOD, "window": tiles.GLASS, "+": _WOOD, "=": tiles.GLASS}
_SPRITES = {"start": "thief", "ally": "commoner", "sentry": "guard", "crowd": "commoner"}
_KNOBS = {"aim": "facing, range", "cone": "cone", "radius": "radius"}
_SMALLEST_GRID = 10


@lru_cache(maxsize=128)
def icon(tool: Tool, size: int) -> Surface:
    if tool.name == "prompt":
        return _bubble(size)
    if tool.group == "Place" or tool.name == "crowd":
        return sprite(_SPRITES.get(tool.name, tool.name), size)
    image = Surface((size, size), pygame.SRCALPHA)
    whole = image.get_rect()
    inner = whole.scale_by(0.6)
    if tool.group == "Paint cells":
        image.blit(tiles.tile(tool.makes if tool.makes in "#c*~," else ".", 0, size))
        if tool.makes in _INKS:
            image.fill(_INKS[tool.makes], whole.scale_by(1, 0.35))
    elif tool.name == "trace":
        corners = inner.bottomleft, inner.topleft, inner.topright, inner.midright
        for a, b in pairwise(corners):
            stroke(image, _INKS[tool.makes], a, b, size / 7)
        for corner in corners:
            pygame.draw.aacircle(image, theme.GOLD, corner, size / 10)
    elif tool.name == "crop":
        for shift in -size // 8, size // 8:
            pygame.draw.rect(image, theme.TEXT, inner.move(shift, shift), 1)
    elif tool.group == "Thin walls":
        stroke(image, _INKS[tool.makes], inner.bottomleft, inner.topright, size / 5)
    elif tool.name == "erase":
        stroke(image, theme.BAD, inner.bottomleft, inner.topright, size / 7)
        stroke(image, theme.BAD, inner.topleft, inner.bottomright, size / 7)
    else:
        brackets(image, whole.scale_by(0.8), theme.TEXT)
    return image


@lru_cache(maxsize=8)
def _bubble(size: int) -> Surface:
    image = Surface((size, size), pygame.SRCALPHA)
    body = image.get_rect().scale_by(0.8, 0.55).move(0, -size // 10)
    pygame.draw.polygon(image, theme.SOUND, [body.center, body.midleft, (size * 0.3, size * 0.9)])
    pygame.draw.rect(image, theme.SOUND, body, border_radius=size // 5)
    for dot in -1, 0, 1:
        pygame.draw.aacircle(image, theme.NIGHT, (body.centerx + dot * size / 5, body.centery), size / 16)
    return image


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
                _knob(surface, centre, theme.BAD, min(5, camera.size / 4))
        for part, stop in enumerate(sentry.route):
            centre = camera.middle(stop.at)
            if not view.collidepoint(stop.at) or not (part or work.preview.tick):
                continue
            if chosen:
                stamp(surface, tag(str(part + 1), type_size(camera), theme.NIGHT, theme.GOLD), centre)
            else:
                _knob(surface, centre, theme.MUTED, min(5, camera.size / 4))
    for prompt in work.source.table.prompt:
        if prompt.at and view.collidepoint(prompt.at):
            stamp(surface, _bubble(max(12, round(camera.size * 0.8))), camera.middle(prompt.at))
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
        _knob(surface, (x, y), theme.MIND, 6 if owner else 4)


def _knob(surface: Surface, centre: tuple[int, int], colour: theme.Colour, radius: float) -> None:
    pygame.draw.aacircle(surface, theme.NIGHT, centre, radius + 2)
    pygame.draw.aacircle(surface, colour, centre, radius)


def draw_tool(
    work: Workspace, surface: Surface, gesture: gestures.Gesture | None, pointer: Pixel | None
) -> None:
    """What the gesture under way will do, or else what a click at the pointer would."""
    camera, tool = work.camera, work.tool
    if isinstance(gesture, gestures.Painting):
        if box := gesture.box:
            rect = Rect(camera.pixel((box[0].start, box[1].start)), (len(box[0]), len(box[1])))
            pygame.draw.rect(surface, theme.GOLD, (rect.topleft, rect.scale_by(camera.size).size), 3)
        else:
            cells = (cell for cell in gesture.cells if edits.on_map(work.source, cell))
            surface.fblits([(icon(tool, camera.size), camera.pixel(cell)) for cell in cells])
        return
    if isinstance(gesture, gestures.Cropping):
        _draw_crop(surface, camera, *gesture.box)
        return
    if tool.name == "trace":
        _draw_trace(work, surface, pointer if pointer and camera.area.collidepoint(pointer) else None)
        return
    if isinstance(gesture, gestures.Drawing):
        a, b = map(camera.pixel, gesture.ends)
        stroke(surface, theme.GOLD, a, b, max(3, camera.size / 6))
        return
    if gesture or not pointer or not camera.area.collidepoint(pointer):
        return
    point, cell = camera.point(pointer), camera.cell(pointer)
    if not edits.on_map(work.source, cell):
        return
    if tool.group == "Thin walls":
        a, b = map(camera.pixel, work.segments.stretch_at(point))
        stroke(surface, _INKS[tool.makes], a, b, 3)
        _knob(surface, camera.pixel(gestures.snapped(work, point)), theme.GOLD, 3)
        return
    brackets(surface, camera.rect(cell), theme.TEXT)
    if work.laying and work.selected and (last := edits.cell_of(work.source, work.selected)):
        dashes(surface, theme.GOLD, (camera.middle(last), camera.middle(cell)), 5, 2)
    elif tool.makes:
        ghost = icon(tool, max(8, camera.size)).copy()
        ghost.set_alpha(150)
        stamp(surface, ghost, camera.middle(cell))


def _draw_crop(surface: Surface, camera: Camera, columns: range, rows: range) -> None:
    kept = Rect(
        camera.pixel((columns.start, rows.start)), (len(columns) * camera.size, len(rows) * camera.size)
    )
    veil = Surface(camera.area.size, pygame.SRCALPHA)
    veil.fill((*theme.NIGHT, 170))
    veil.fill((0, 0, 0, 0), kept.move(-camera.area.x, -camera.area.y).clip(veil.get_rect()))
    surface.blit(veil, camera.area)
    pygame.draw.rect(surface, theme.GOLD, kept, 2)
    stamp(surface, tag(f"{len(columns)} × {len(rows)}", 14, theme.NIGHT, theme.GOLD), kept.center)


def _draw_trace(work: Workspace, surface: Surface, pointer: Pixel | None) -> None:
    """The chain so far, and the stretch that a click would add."""
    camera = work.camera
    corners = list(map(camera.pixel, work.trace.corners))
    ahead = [camera.pixel(gestures.snapped(work, camera.point(pointer)))] if pointer else []
    for colour, width in (theme.NIGHT, 6), (theme.GOLD, 3):
        for a, b in pairwise(corners + ahead):
            stroke(surface, colour, a, b, width)
    for corner in corners + ahead:
        _knob(surface, corner, theme.GOLD, 4)
