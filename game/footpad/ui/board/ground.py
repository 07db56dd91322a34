"""Floor, walls and light, drawn in square chunks that are kept until the light on them changes."""

from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from math import ceil, inf
from time import perf_counter

import numpy as np
import pygame
from pygame import Rect, Surface

from footpad.errors import FootpadError
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.setup.level import Level
from footpad.space.features import Lamp
from footpad.ui.board import tiles
from footpad.ui.board.camera import Camera
from footpad.ui.board.light import Pool, light_map, reach
from footpad.ui.board.shapes import stroke
from footpad.ui.kit import theme
from footpad.ui.kit.spare_time import SHORT, Steps

_CHUNK_PIXELS = 224
_SPARE_CHUNKS, _SPARE_POOLS = 24, 256
_SMALLEST_TEXTURED = 6
_TRACED = (255, 120, 220)
_SHADOWS = {(0, -1): 0, (-1, 0): 90, (1, 0): 270}


@dataclass
class _GroundChunk:
    floor: Surface
    tops: Surface
    """The tops of walls and windows, which are drawn over the light and not tinted by it."""
    faces: list[tuple[int, int]]
    lit: Surface | None = None
    pools: tuple[Pool, ...] = ()
    scene: Surroundings | None = None
    """The last that `pools` was found to be right for."""
    coming: tuple[tuple[Pool, ...], Surface] | None = None
    """Other pools and the chunk lit by them, made ahead of time."""


class GroundLayer:
    def __init__(self, level: Level) -> None:
        self._space = level.space
        self._chunks: OrderedDict[tuple[int, int, int], _GroundChunk] = OrderedDict()
        self._lamp_boxes = [_box(lamp) for lamp in level.space.lamps]
        self._pools: dict[tuple[Lamp, int], tuple[Pool, Rect]] = {}
        """By lamp and state of the doors, with the cells that each can change the look of."""
        self._stale: dict[tuple[int, int, int], Surface] = {}
        """How chunks looked before an edit, to stand in until there is time to redraw them."""
        self._deadline = inf
        self._was_whole = False
        """Whether it has once been drawn in full. Until then, a chunk can wait with no stand-in."""
        self._picture = None
        self.shows_tracing = False
        """Whether thin walls stand out from the picture, so that it is plain which have been traced."""
        self.trouble: str | None = None
        """Why the level's picture is not shown."""
        try:
            self._picture = level.picture() if level.picture else None
        except FootpadError as error:
            self.trouble = str(error)

    def draw(self, surface: Surface, camera: Camera, scene: Surroundings) -> None:
        deadline, self._deadline = self._deadline, inf
        is_whole, size, space = True, camera.size, self._space
        on_map = Rect(camera.origin, (space.width * size, space.height * size))
        if deadline < inf or not on_map.contains(camera.area):
            surface.fill(theme.NIGHT, camera.area)
        in_view = list(self._squares(camera, -1))
        for cells in in_view:
            key, corner = (cells.x, cells.y, size), (on_map.x + cells.x * size, on_map.y + cells.y * size)
            stale = self._stale.get(key)
            if perf_counter() > deadline and (stale or not (self._was_whole or key in self._chunks)):
                surface.fblits([(stale, corner)] if stale else [])
                is_whole = False
                continue
            self._stale.pop(key, None)
            chunk = self._chunk(cells, size)
            if chunk.lit is None or chunk.scene != scene:
                self._light_ahead(chunk, cells, size, scene)
                chunk.pools, chunk.lit = chunk.coming or (chunk.pools, chunk.lit)
                chunk.scene, chunk.coming = scene, None
            assert chunk.lit
            surface.blit(chunk.lit, corner)
            while len(self._chunks) > min(len(in_view), 120) + _SPARE_CHUNKS:
                self._chunks.popitem(last=False)
        self._was_whole |= is_whole

    def preparing(self, camera: Camera, scene: Surroundings) -> Steps:
        """Light what is in view for a scene, with a rim for the camera to move into. Nothing shows yet."""
        for cells in list(self._squares(camera, 0)):
            yield SHORT
            self._light_ahead(self._chunk(cells, camera.size), cells, camera.size, scene)

    def _squares(self, camera: Camera, margin: int) -> Iterator[Rect]:
        """The cells of each chunk in view."""
        whole, side = Rect(0, 0, self._space.width, self._space.height), max(2, _CHUNK_PIXELS // camera.size)
        view = camera.cells(margin).clip(whole)
        columns, rows = (range(view[n] // side * side, view[n] + view[n + 2], side) for n in (0, 1))
        return (Rect(x, y, side, side).clip(whole) for x, y in (product(columns, rows) if view else ()))

    def _chunk(self, cells: Rect, size: int) -> _GroundChunk:
        key = cells.x, cells.y, size
        self._chunks[key] = chunk = self._chunks.pop(key, None) or self._build(cells, size)
        return chunk

    def _light_ahead(self, chunk: _GroundChunk, cells: Rect, size: int, scene: Surroundings) -> None:
        pools = tuple(self._pools_on(cells, scene))
        if chunk.lit and pools == chunk.pools:
            chunk.coming = None
        elif chunk.coming is None or pools != chunk.coming[0]:
            chunk.coming = pools, self._light(chunk, cells, size, pools)

    def hurry(self, seconds: float) -> None:
        """Have the next `draw` spend only about this long on a new map, or on what an edit has changed."""
        self._deadline = perf_counter() + seconds

    def unlit(self, size: int) -> tuple[Surface, Surface]:
        """The whole floor with no light on it, and the tops of the walls, which go over the light."""
        chunk = self._build(Rect(0, 0, self._space.width, self._space.height), size)
        return chunk.floor, chunk.tops

    def warm(self, scene: Surroundings) -> None:
        """Work out the walls and every pool of light. It draws nothing, so another thread may do it."""
        self._segments  # noqa: B018 (fills the cache)
        list(self._pools_on(Rect(0, 0, self._space.width, self._space.height), scene))

    def inherit(self, old: "GroundLayer") -> None:
        """Take over whichever chunks of an earlier version of the map an edit has left alone."""
        now, was = self._space, old._space
        if (now.width, now.height) == (was.width, was.height):
            self._stale = old._stale | {key: chunk.lit for key, chunk in old._chunks.items() if chunk.lit}
        same_look = (now.width, now.height, now.ambient) == (was.width, was.height, was.ambient)
        if not same_look or self._picture is not old._picture:
            return
        changed = []
        for y, (row, before) in enumerate(zip(now.rows, was.rows, strict=True)):
            if row != before:
                changed += [Rect(x, y, 1, 1) for x in range(now.width) if row[x] != before[x]]
        for ax, ay, bx, by, _ in _in_only_one(self._segments, old._segments):
            changed.append(Rect(ax, ay, 1, 1).union(Rect(bx, by, 1, 1)))
        for (x, y, size), chunk in old._chunks.items():
            side = max(2, _CHUNK_PIXELS // size)
            if Rect(x, y, side, side).inflate(4, 4).collidelist(changed) < 0:
                self._chunks[x, y, size] = chunk

    def _pools_on(self, cells: Rect, scene: Surroundings) -> Iterator[Pool]:
        space = self._space
        burning = [
            space.lamps[n] for n in cells.collidelistall(self._lamp_boxes) if not scene.doused >> n & 1
        ]
        carried = [lamp for lamp in scene.lanterns if cells.colliderect(_box(lamp))]
        for lamp in (*burning, *carried) if space.ambient != "bright" else ():
            if (lamp, scene.doors) not in self._pools:
                if len(self._pools) > len(space.lamps) + _SPARE_POOLS:
                    self._pools.clear()
                centre = lamp.at[0] + 0.5, lamp.at[1] + 0.5
                pool = Pool(lamp, tuple(space.outline(centre, reach(lamp), scene.doors)))
                self._pools[lamp, scene.doors] = pool, _touched(pool)
            pool, touched = self._pools[lamp, scene.doors]
            if lamp.radius and len(pool.outline) > 2 and cells.colliderect(touched):
                yield pool

    def _light(self, chunk: _GroundChunk, cells: Rect, size: int, pools: tuple[Pool, ...]) -> Surface:
        grain = min(size, 10)
        light = light_map(cells.inflate(2, 2), grain, self._space.ambient, pools)
        if pools:
            depth = round(grain * tiles.FACE) + 1
            for x, y in chunk.faces:  # A wall's face takes the light of the floor at its foot.
                foot = Rect((x + 1) * grain, (y + 2) * grain + 1, grain, depth).clip(light.get_rect())
                light.blit(light.subsurface(foot).copy(), foot.move(0, -depth))
        scale = pygame.transform.smoothscale if pools else pygame.transform.scale
        light = scale(light, ((cells.width + 2) * size, (cells.height + 2) * size))
        lit = chunk.floor.copy()
        lit.blit(light, (-size, -size), special_flags=pygame.BLEND_RGB_MULT)
        lit.blit(chunk.tops)
        return lit

    def _build(self, cells: Rect, size: int) -> _GroundChunk:
        pixels = cells.width * size, cells.height * size
        chunk = _GroundChunk(Surface(pixels), Surface(pixels, pygame.SRCALPHA), [])
        if self._picture:
            self._paste_picture(chunk.floor, cells)
        elif size < _SMALLEST_TEXTURED:
            self._paint_flat(chunk.floor, cells)
        if size >= _SMALLEST_TEXTURED:
            for x, y in product(range(cells.width), range(cells.height)):
                self._paint_cell(chunk, cells.x + x, cells.y + y, Rect(x * size, y * size, size, size))
        self._paint_thin_walls(chunk.tops, cells, size)
        return chunk

    def _paste_picture(self, floor: Surface, cells: Rect) -> None:
        from PIL.Image import Resampling

        picture, space = self._picture, self._space
        assert picture
        left, right = (x * picture.width / space.width for x in (cells.left, cells.right))
        top, bottom = (y * picture.height / space.height for y in (cells.top, cells.bottom))
        # Cropping first, because Pillow copies the whole of a picture with alpha to resize any part.
        x, y = int(left), int(top)
        part = picture.crop((x, y, ceil(right), ceil(bottom)))
        part = part.resize(floor.size, Resampling.BILINEAR, (left - x, top - y, right - x, bottom - y), 2)
        floor.blit(pygame.image.frombytes(part.convert("RGBA").tobytes(), floor.size, "RGBA"))

    def _paint_flat(self, floor: Surface, cells: Rect) -> None:
        palette = np.array([tiles.FLAT.get(chr(code), tiles.FLAT["."]) for code in range(128)], np.uint8)
        text = "".join(row[cells.left : cells.right] for row in self._space.rows[cells.top : cells.bottom])
        codes = np.frombuffer(text.encode(), np.uint8).reshape(cells.height, cells.width)
        floor.blit(pygame.transform.scale(pygame.surfarray.make_surface(palette[codes.T]), floor.size))

    def _paint_cell(self, chunk: _GroundChunk, x: int, y: int, rect: Rect) -> None:
        character, size = self._space.rows[y][x], rect.width
        tile = tiles.tile(character, tiles.variant_at(x, y), size)
        if not self._picture:
            chunk.floor.blit(tile, rect)
        elif character in "c*~,":  # Terrain that the rules mind must show, whatever the picture has there.
            tile = tile.copy()
            tile.set_alpha(150)
            chunk.floor.blit(tile, rect)
        if character == "#":
            self._paint_wall(chunk, x, y, rect)
        elif character == "=":
            across = (
                self._is_wall(x - 1, y)
                or self._is_wall(x + 1, y)
                or self._space.terrain((x + 1, y)) == "window"
            )
            pane = rect.inflate(0, -0.7 * size) if across else rect.inflate(-0.7 * size, 0)
            chunk.tops.fill((*tiles.GLASS, 130), pane)
            pygame.draw.rect(chunk.tops, tiles.GLASS, pane, 1)
            pygame.draw.rect(chunk.tops, tiles.GLASS, pane.scale_by(*((0.34, 1) if across else (1, 0.34))), 1)
        elif not self._picture:
            for (dx, dy), degrees in _SHADOWS.items():
                if self._is_wall(x + dx, y + dy):
                    chunk.floor.blit(tiles.wall_shadow(size, degrees), rect)

    def _is_wall(self, x: int, y: int) -> bool:
        return self._space.terrain((x, y)) == "wall"

    def _paint_wall(self, chunk: _GroundChunk, x: int, y: int, rect: Rect) -> None:
        wall, top, edge = self._is_wall, rect.copy(), max(1, rect.width // 18)
        face = 0 if self._picture else round(rect.height * tiles.FACE)
        if face and not wall(x, y + 1):
            top.height -= face
            chunk.faces.append((rect.x // rect.width, rect.y // rect.height))
        chunk.tops.fill((*tiles.WALL_TOP, 70 if self._picture else 255), top)
        if not wall(x, y - 1):
            chunk.tops.fill(tiles.WALL_EDGE, (top.x, top.y, top.width, edge))
        if not wall(x, y + 1):
            chunk.tops.fill(tiles.WALL_EDGE, (top.x, top.bottom - edge, top.width, edge))
        for dx, left in ((-1, top.left), (1, top.right - edge)):
            if not wall(x + dx, y):
                chunk.tops.fill(tiles.WALL_EDGE, (left, top.y, edge, top.height))
            elif wall(x, y + 1) and not wall(x + dx, y + 1):
                chunk.tops.fill(tiles.WALL_EDGE, (left, top.bottom - face - edge, edge, face + edge))

    @cached_property
    def _segments(self) -> np.ndarray:
        """x1, y1, x2, y2, and 1 for a window."""
        fixed = (wall for wall in self._space.walls if wall.kind != "door")
        rows = [(*a, *b, wall.kind == "window") for wall in fixed for a, b in pairwise(wall.points)]
        return np.array(rows, dtype=float).reshape(-1, 5)

    def _paint_thin_walls(self, tops: Surface, cells: Rect, size: int) -> None:
        segments, near = self._segments, cells.inflate(2, 2)
        low, high = (
            np.minimum(segments[:, :2], segments[:, 2:4]),
            np.maximum(segments[:, :2], segments[:, 2:4]),
        )
        segments = segments[((high >= near.topleft) & (low <= near.bottomright)).all(axis=1)]
        lines = ((segments - (*cells.topleft, *cells.topleft, 0)) * size).tolist()
        if self._picture and self.shows_tracing:
            bold = max(2, round(size * 0.1))
            for ax, ay, bx, by, _ in lines:
                pygame.draw.line(tops, theme.NIGHT, (ax, ay), (bx, by), bold + 2)
            for ax, ay, bx, by, window in lines:
                pygame.draw.line(tops, tiles.GLASS if window else _TRACED, (ax, ay), (bx, by), bold)
            return
        width = max(1, size * (0.1 if self._picture else 0.26))
        for ax, ay, bx, by, window in lines:
            stroke(tops, tiles.GLASS if window else tiles.WALL_EDGE, (ax, ay), (bx, by), width)
        for ax, ay, bx, by, window in lines if width > 3 else ():
            core = (58, 104, 150) if window else tiles.WALL_TOP
            stroke(tops, core, (ax, ay), (bx, by), width - max(2, size // 8))


def _in_only_one(first: np.ndarray, second: np.ndarray) -> list[list[float]]:
    """The rows that two tables do not share. They are compared as bytes, which is quick for thousands."""
    ours, theirs = (set(rows.view(f"V{rows.itemsize * 5}").ravel().tolist()) for rows in (first, second))
    return [np.frombuffer(row).tolist() for row in ours ^ theirs]


def _touched(pool: Pool) -> Rect:
    """The cells that a pool lights, with those that its soft edge reaches and the walls' faces above."""
    points = np.array(pool.outline or [pool.lamp.at])
    low, high = np.floor(points.min(axis=0) - (0.3, 0.9)), np.ceil(points.max(axis=0) + 0.3)
    return Rect(low.tolist(), (high - low).tolist())


def _box(lamp: Lamp) -> Rect:
    return Rect(lamp.at, (1, 1)).inflate(2 * ceil(reach(lamp)) + 2, 2 * ceil(reach(lamp)) + 2)
