"""The blind path on the map: its risky stretches, and the cells that the user chose."""

from itertools import pairwise

from pygame import Rect, Surface

from footpad.space.cells import Cell
from footpad.studies.assessments import wording
from footpad.studies.assessments.findings import Findings
from footpad.ui.board.camera import Camera
from footpad.ui.board.overlays import draw_path
from footpad.ui.board.shapes import stroke, tag
from footpad.ui.kit import theme

RISK: theme.Colour = (255, 140, 90)
LISTED = 4
"""The most of each kind that the panel lists, and the map labels."""


def draw_walk(surface: Surface, camera: Camera, found: Findings) -> None:
    draw_path(surface, camera, found.path.cells, theme.TEAL)
    for first, last, share in found.blame.stretches if found.blame else ():
        cells, width = found.path.cells[first : last + 1], max(6, camera.size * (0.2 + share.risk / 4))
        points = [camera.middle(cell) for cell in cells]
        for a, b in pairwise([*points, (points[-1][0] + 1, points[-1][1])]):
            stroke(surface, RISK, a, b, width)


def draw_labels(surface: Surface, camera: Camera, found: Findings, size: int) -> None:
    """The chosen cells, the sentries who notice, and the stretches. A label moves up clear of the others."""
    taken: list[Rect] = []

    def put(label: Surface, cell: Cell, *, above: bool = True) -> None:
        rect = label.get_rect(center=camera.middle(cell))
        rect.y -= (max(camera.size, size) + size) // 2 * above
        while above and rect.collidelist(taken) >= 0:
            rect.y -= rect.height // 2
        taken.append(surface.blit(label, rect))

    for number, cell in enumerate(found.path.via, 1):
        put(tag(str(number), size, theme.NIGHT, theme.TEAL), cell, above=False)
    if found.blame:
        for letter, (first, last, share) in zip(
            wording.LETTERS[:LISTED], found.blame.stretches, strict=False
        ):
            label = tag(f"{letter}  {wording.rough(share.risk)}", size, theme.NIGHT, RISK)
            put(label, found.path.cells[(first + last) // 2])
        survey = found.level.survey
        for number in list(found.blame.sentries)[:LISTED]:
            put(tag(survey.names[number], size - 1, theme.TEXT), survey.beats[number - 1].start.at)
