"""Cones of sight, clipped by the walls. Each cell is filled to show how well the sentry sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from footpad.sim.game import Game
from footpad.sim.queries.explain import sight_map
from footpad.sim.senses.sense import Sight
from footpad.sim.state.actor import SentryActor
from footpad.space.cells import Cell
from footpad.space.memo import Memo
from footpad.space.space import Space
from footpad.ui.board.camera import Camera
from footpad.ui.board.motion import Placement
from footpad.ui.board.shapes import swatch
from footpad.ui.kit.theme import Colour

PLAIN: Colour = (236, 36, 36)
GLIMPSE: Colour = (255, 214, 80)
UNSEEING = (200, 206, 235, 24)
_PAST_THE_CENTRE = 0.35  # so that a cell at the very limit of the range shows most of its fill


class Cone(NamedTuple):
    cell: Cell
    """Where the walls are reckoned from. The apex is at `place`, which may still be gliding there."""
    place: Placement
    width: float
    range: float
    edge: Colour


def fill_for(sight: Sight, size: int) -> Surface:
    if sight == "nothing":
        return swatch(size, UNSEEING[:3], UNSEEING[3])
    return swatch(size, PLAIN, 125, "cross") if sight == "plain" else swatch(size, GLIMPSE, 150, "stripes")


def watched_cells(game: Game, sentries: Iterable[SentryActor]) -> dict[Cell, Sight]:
    """For each watched cell, the best sight that any of these sentries has of it."""
    cells: dict[Cell, Sight] = {}
    for sentry in sentries:
        for cell, sight in sight_map(game, sentry).items():
            if sight != "nothing" and cells.get(cell) != "plain":
                cells[cell] = sight
    return cells


class Cones:
    """All cones share one layer, so twenty cost little more than one, and overlaps never add up."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._rays: Memo[tuple[Cell, float, int], tuple[np.ndarray, np.ndarray]] = Memo(megabytes=8)
        self._fill = self._layer = Surface((0, 0))
        self._filled: object = None
        self._layered: object = None

    def polygon(self, camera: Camera, cone: Cone, doors: int) -> list[list[float]]:
        """The outline of a cone, in pixels."""
        angles, depths = self._depths(cone.cell, cone.range + _PAST_THE_CENTRE, doors)
        half, ahead = np.radians(min(cone.width, 360) / 2), np.radians((cone.place.angle + 180) % 360 - 180)
        first, last = angles.searchsorted((ahead - half, ahead + half))
        turns = np.concatenate([[ahead - half], angles[first:last], [ahead + half]])
        rim = np.interp(turns, angles, depths) * camera.size * np.exp(1j * turns)
        rim += complex(*camera.middle(cone.cell))
        points: list[list[float]] = rim.view(float).reshape(-1, 2).tolist()
        return points if cone.width >= 360 else [list(camera.middle(cone.place.at)), *points]

    def prepare(self, cell: Cell, reach: float, doors: int) -> None:
        """Work a cone's shape out now, so that the frame which first shows it need not."""
        self._depths(cell, reach + _PAST_THE_CENTRE, doors)

    def draw(
        self, surface: Surface, camera: Camera, cones: Sequence[Cone], cells: Mapping[Cell, Sight], doors: int
    ) -> None:
        if not cones:
            return
        local = Camera(camera.area.move_to(topleft=(0, 0)), camera.size, camera.centre)
        if self._layer.size != local.area.size:
            self._fill, self._layer = (Surface(local.area.size, pygame.SRCALPHA) for _ in range(2))
        filled = local.origin, local.size, local.area, cells
        if filled != self._filled:
            self._filled = filled
            self._refill(local, cells)
        if (filled, cones, doors) != self._layered:
            self._layered = filled, cones, doors
            self._cut(local, cones, doors)
        surface.blit(self._layer, camera.area)

    def _refill(self, camera: Camera, cells: Mapping[Cell, Sight]) -> None:
        size, (left, top) = camera.size, camera.origin
        fills = {sight: fill_for(sight, size) for sight in set(cells.values())}
        self._fill.fill(UNSEEING)
        spots = [(fills[sight], (left + x * size, top + y * size)) for (x, y), sight in cells.items()]
        # Cleared first, or the pale wash would turn the red pink. A blit clears faster than a small fill.
        clear = Surface((size, size), pygame.SRCALPHA)
        self._fill.fblits([(clear, spot) for _, spot in spots], pygame.BLEND_RGBA_MIN)
        self._fill.fblits(spots)

    def _cut(self, camera: Camera, cones: Sequence[Cone], doors: int) -> None:
        polygons = [self.polygon(camera, cone, doors) for cone in cones]
        self._layer.fill((0, 0, 0, 0))
        for polygon in polygons:
            pygame.draw.polygon(self._layer, (255, 255, 255, 255), polygon)
        self._layer.blit(self._fill, special_flags=pygame.BLEND_RGBA_MIN)
        for cone, polygon in zip(cones, polygons, strict=True):
            pygame.draw.lines(self._layer, (*cone.edge, 150), True, polygon)

    def _depths(self, cell: Cell, reach: float, doors: int) -> tuple[np.ndarray, np.ndarray]:
        """How far sight goes at each angle, over three turns so that no cone has to wrap round."""
        if known := self._rays.get((cell, reach, doors)):
            return known
        centre = cell[0] + 0.5, cell[1] + 0.5
        x, y = (np.array(self._space.outline(centre, reach, doors)) - centre).T
        angles = np.arctan2(y, x)
        order = angles.argsort()
        turns = np.concatenate([angles[order] + lap * 2 * np.pi for lap in (-1, 0, 1)])
        return self._rays.keep(
            (cell, reach, doors), (turns, np.tile(np.hypot(x, y)[order], 3)), 2 * turns.nbytes
        )
