"""Shows on the map what the tool in hand is about to do."""

from itertools import pairwise

import pygame
from pygame import Rect, Surface

from footpad.editing import level_edits as edits
from footpad.ui.board.camera import Camera
from footpad.ui.board.shapes import brackets, dashes, knob, stroke, tag
from footpad.ui.board.sprites import stamp
from footpad.ui.editor import gestures
from footpad.ui.editor.icons import INKS, icon
from footpad.ui.editor.workspace import Workspace
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Pixel


def draw_cursor(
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
        stroke(surface, INKS[tool.makes], a, b, 3)
        knob(surface, camera.pixel(gestures.snapped(work, point)), theme.GOLD, 3)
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
        knob(surface, corner, theme.GOLD, 4)
