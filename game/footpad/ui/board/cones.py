"""Cones of sight, clipped by the walls. Each cell is filled to show how well the sentry sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import repeat
from math import ceil, radians
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface, Vector2

from footpad.sim.game import Game
from footpad.sim.queries.explain import sight_map
from footpad.sim.senses.eyes import Eyes
from footpad.sim.senses.sense import Sight
from footpad.sim.state.actor import SentryActor
from footpad.space.cells import Cell
from footpad.space.memo import Memo
from footpad.space.space import Space
from footpad.ui.board.camera import Camera
from footpad.ui.board.motion import Placement
from footpad.ui.board.sense_edges import Arc, draw_blindsight, draw_darkvision
from footpad.ui.board.shapes import swatch
from footpad.ui.kit.theme import Colour

PLAIN: Colour = (236, 36, 36)
GLIMPSE: Colour = (255, 214, 80)
UNSEEING = (200, 206, 235, 24)
_PAST_THE_CENTRE = 0.35  # so that a cell at the very limit of the range shows most of its fill
_ARC_STEP = 0.3  # in cells
_STRAIGHT = 1e-4  # in radians


class Cone(NamedTuple):
    cell: Cell
    """Where the walls are reckoned from. The apex is at `place`, which may still be gliding there."""
    place: Placement
    width: float
    range: float
    edge: Colour
    darkvision: float = 0
    blindsight: float = 0

    @classmethod
    def of(cls, eyes: Eyes, cell: Cell, place: Placement, edge: Colour) -> "Cone":
        return cls(cell, place, eyes.cone, eyes.range, edge, eyes.darkvision, eyes.blindsight)

    @property
    def ring(self) -> "Cone":
        """What its blindsight takes in."""
        return self._replace(width=360, range=self.blindsight)

    @property
    def span(self) -> tuple[float, float]:
        """The angles of its two sides, in radians."""
        half, ahead = radians(min(self.width, 360) / 2), radians((self.place.angle + 180) % 360 - 180)
        return ahead - half, ahead + half


def fill_for(sight: Sight, size: int) -> Surface:
    if sight == "nothing":
        return swatch(size, UNSEEING[:3], UNSEEING[3])
    return swatch(size, PLAIN, 125, "cross") if sight == "plain" else swatch(size, GLIMPSE, 150, "stripes")


@lru_cache(maxsize=8)
def _round_a_cross(size: int) -> Surface:
    image = Surface((size, size), pygame.SRCALPHA)
    pygame.draw.circle(image, (255, 255, 255, 255), (size / 2, size / 2), size * 0.28)
    return image


def watched_cells(game: Game, sentries: Iterable[SentryActor]) -> dict[Cell, Sight]:
    """For each watched cell, the best sight that any of these sentries has of it."""
    return best_sights(sight_map(game, sentry) for sentry in sentries)


def best_sights(maps: Iterable[Mapping[Cell, Sight]]) -> dict[Cell, Sight]:
    cells: dict[Cell, Sight] = {}
    for each in maps:
        for cell, sight in each.items():
            if sight != "nothing" and cells.get(cell) != "plain":
                cells[cell] = sight
    return cells


class Cones:
    """All cones share one layer, so twenty cost little more than one, and overlaps never add up."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._rays: Memo[tuple[Cell, float, int], tuple[np.ndarray, np.ndarray]] = Memo(megabytes=8)
        self._fill = self._layer = Surface((0, 0))
        self._camera: Camera | None = None
        self._filled: object = None
        self._layered: object = None

    def polygon(self, camera: Camera, cone: Cone, doors: int) -> list[list[float]]:
        """The outline of a cone, in pixels."""
        angles, depths = self._depths(cone.cell, cone.range + _PAST_THE_CENTRE, doors)
        left, right = cone.span
        first, last = angles.searchsorted((left, right))
        turns = np.concatenate([[left], angles[first:last], [right]])
        rim = np.interp(turns, angles, depths) * camera.size * np.exp(1j * turns)
        # Filling a polygon costs its height times its corners, and points along a wall are no corners.
        sides = np.diff(rim)
        bends = sides[1:] * sides[:-1].conj()
        turned = abs(bends.imag) >= bends.real * _STRAIGHT
        rim = rim[np.concatenate([[True], turned, [True]])] + complex(*camera.middle(cone.cell))
        points: list[list[float]] = rim.view(float).reshape(-1, 2).tolist()
        return points if cone.width >= 360 else [list(camera.middle(cone.place.at)), *points]

    def arcs(self, camera: Camera, cone: Cone, reach: float, doors: int) -> list[Arc]:
        """The stretches of a cone, at `reach` cells out, that no wall hides."""
        radius, (left, right) = reach + _PAST_THE_CENTRE, cone.span
        turns = np.linspace(left, right, ceil((right - left) * radius / _ARC_STEP) + 2)
        depths = np.interp(turns, *self._depths(cone.cell, cone.range + _PAST_THE_CENTRE, doors))
        clear = np.flatnonzero(depths > radius - 0.05)
        runs = np.split(clear, np.flatnonzero(np.diff(clear) > 1) + 1)
        return [radius * camera.size * np.exp(1j * turns[run]) for run in runs if len(run) > 1]

    def prepare(self, cell: Cell, eyes: Eyes, doors: int) -> None:
        """Work a cone's shape out now, so that the frame which first shows it need not."""
        for reach in filter(None, (eyes.range, eyes.blindsight)):
            self._depths(cell, reach + _PAST_THE_CENTRE, doors)

    def draw(
        self, surface: Surface, camera: Camera, cones: Sequence[Cone], cells: Mapping[Cell, Sight], doors: int
    ) -> None:
        self._camera = replace(camera) if cones else None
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
            self._cut(local, cones, cells, doors)
        surface.blit(self._layer, camera.area)

    def draw_again(self, surface: Surface, camera: Camera) -> bool:
        """Show the cones as they last were, unless the zoom has changed. Returns whether it did."""
        if not (was := self._camera) or (was.size, was.area) != (camera.size, camera.area):
            return False
        surface.blit(self._layer, camera.area.move(Vector2(camera.origin) - was.origin))
        return True

    def _refill(self, camera: Camera, cells: Mapping[Cell, Sight]) -> None:
        size, (left, top) = camera.size, camera.origin
        fills = {sight: fill_for(sight, size) for sight in set(cells.values())}
        self._fill.fill(UNSEEING)
        spots = [(fills[sight], (left + x * size, top + y * size)) for (x, y), sight in cells.items()]
        # Cleared first, or the pale wash would turn the red pink. A blit clears faster than a small fill.
        clear = Surface((size, size), pygame.SRCALPHA)
        self._fill.fblits([(clear, spot) for _, spot in spots], pygame.BLEND_RGBA_MIN)
        self._fill.fblits(spots)

    def _cut(self, camera: Camera, cones: Sequence[Cone], cells: Mapping[Cell, Sight], doors: int) -> None:
        # A cone that lies wholly within its owner's blindsight adds nothing to that.
        seeing = [cone for cone in cones if cone.range > cone.blindsight]
        rings = [cone.ring for cone in cones if cone.blindsight]
        polygons = [self.polygon(camera, cone, doors) for cone in (*seeing, *rings)]
        self._layer.fill((0, 0, 0, 0))
        for polygon in polygons:
            pygame.draw.polygon(self._layer, (255, 255, 255, 255), polygon)
        # A cell is seen by its centre, so an edge that crosses it must leave its cross whole.
        size, (left, top) = camera.size, camera.origin
        plain = ((left + x * size, top + y * size) for (x, y), sight in cells.items() if sight == "plain")
        self._layer.fblits(zip(repeat(_round_a_cross(size)), plain))
        self._layer.blit(self._fill, special_flags=pygame.BLEND_RGBA_MIN)
        for cone, polygon in zip((*seeing, *rings), polygons, strict=True):
            pygame.draw.lines(self._layer, (*cone.edge, 150), True, polygon)
        edges = [(draw_darkvision, c, c.darkvision) for c in seeing if c.darkvision > c.blindsight]
        for draw, cone, reach in (*edges, *((draw_blindsight, ring, ring.range) for ring in rings)):
            for arc in self.arcs(camera, cone, reach, doors):
                draw(self._layer, complex(*camera.middle(cone.cell)), arc, camera.size)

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
