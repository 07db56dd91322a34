"""A run as recorded frames for a web page: small pictures and polygons, each stored once."""

from base64 import b64encode
from collections.abc import Hashable, Iterable
from itertools import product
from typing import Generic, TypeVar

import pygame
from PIL import Image
from pygame import Rect, Surface

from footpad.formats.files.pictures import as_webp
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.sim.state.actor import Actor, SentryActor
from footpad.space.features import Lamp, Point
from footpad.ui.board.board import patrol_legs, state_word
from footpad.ui.board.camera import Camera
from footpad.ui.board.cones import Cone, Cones, watched_cells
from footpad.ui.board.figures import draw_figure, draw_marks
from footpad.ui.board.light import AMBIENT, glow_stops, reach
from footpad.ui.board.motion import Placement, bodies
from footpad.ui.board.props import Props
from footpad.ui.kit import theme
from footpad.ui.sharing.floor import drawn_floor

T = TypeVar("T", bound=Hashable)

GRAIN = 20
"""Polygons are stored in whole numbers, with so many to a cell."""
_CELL, _LONGEST_SIDE = 48, 2_800
_FIGURE = 6
"""Cells across the picture that a figure and its labels are drawn on."""
_PATCH = 4
"""Cells across each piece of the picture of doors, lamps and loot."""


class _Shelf(Generic[T]):
    """Gives each different thing a number."""

    def __init__(self) -> None:
        self.things: dict[T, int] = {}

    def number(self, thing: T) -> int:
        return self.things.setdefault(thing, len(self.things))


class Frames:
    """Call `add` for each tick. `table` has all that the page's script draws from."""

    def __init__(self, level: Level) -> None:
        self._level, space = level, level.space
        self._cell = max(1, min(_CELL, _LONGEST_SIDE // max(space.width, space.height)))
        self._cones, self._props = Cones(space), Props(level)
        self._grained = Camera(Rect(0, 0, 0, 0), GRAIN)
        self._stamps = _Shelf[tuple[tuple[int, int], bytes]]()
        self._lists = _Shelf[tuple[object, ...]]()
        self._props_by_world: dict[Hashable, int] = {}
        self._frames: list[list[int]] = []

    def add(self, game: Game) -> None:
        state, around, keep = game.state, game.surroundings(), self._lists.number
        burning = [lamp for n, lamp in enumerate(game.space.lamps) if not around.doused >> n & 1]
        lamps = (*burning, *around.lanterns) if game.space.ambient != "bright" else ()
        watchers = [sentry for sentry in state.sentries if game.eyes(sentry).furthest]
        shown = sorted(bodies(game), key=lambda body: not body.down)
        self._frames.append(
            [
                keep(tuple(self._pool(lamp, around.doors) for lamp in lamps if lamp.radius)),
                keep(tuple(self._cone(game, sentry) for sentry in watchers)),
                self._placed_props(game),
                keep(tuple(self._figure(game, body) for body in shown)),
                state.player.id if state.present else -1,
                keep(tuple(sorted({(*a, *b) for a, b in patrol_legs(game)}))),
            ]
        )

    def table(self) -> dict[str, object]:
        level, space = self._level, self._level.space
        return {
            "width": space.width,
            "height": space.height,
            "grain": GRAIN,
            "night": AMBIENT[space.ambient],
            "ground": [_address(layer, 72) for layer in drawn_floor(level, self._cell)],
            "stamps": [_address(Image.frombytes("RGBA", *each), 85) for each in self._stamps.things],
            "lists": list(self._lists.things),
            "frames": self._frames,
        }

    def _pool(self, lamp: Lamp, doors: int) -> int:
        """Its middle, its reach, its colours from the middle out, and the polygon that it lights."""
        space, (x, y) = self._level.space, lamp.at
        outline = space.outline((x + 0.5, y + 0.5), reach(lamp), doors)
        polygon = _flat((GRAIN * across, GRAIN * down) for across, down in outline)
        colours = self._lists.number(glow_stops(lamp.colour, space.ambient))
        return self._lists.number((x + 0.5, y + 0.5, round(reach(lamp), 2), colours, polygon))

    def _cone(self, game: Game, sentry: SentryActor) -> int:
        """The colour of its edge, its polygons, and the cells that it glimpses and that it sees plainly."""
        colour, doors = theme.MOODS[sentry.mood], game.state.world.doors
        cone = Cone.of(game.eyes(sentry), sentry.at, Placement.of(sentry.at, sentry.facing), colour)
        parts = (each for each in (cone, cone.ring) if each.range)
        polygons = tuple(_flat(self._cones.polygon(self._grained, each, doors)) for each in parts)
        seen = watched_cells(game, [sentry]).items()
        cells = (_flat(cell for cell, sight in seen if sight == kind) for kind in ("glimpse", "plain"))
        return self._lists.number((colour, self._lists.number(polygons), *cells))

    def _figure(self, game: Game, body: Actor) -> int:
        """Its number, its cell, and its stamp."""
        surface = Surface((_FIGURE * _CELL, _FIGURE * _CELL), pygame.SRCALPHA)
        camera = Camera(surface.get_rect(), _CELL, (body.at[0] + 0.5, body.at[1] + 0.5))
        place = Placement.of(body.at, body.facing)
        draw_figure(surface, camera, game, body, place)
        words = {body.id: state_word(game, body)} if isinstance(body, SentryActor) else {}
        draw_marks(surface, camera, game, body, place, words)
        stamp = self._stamp(surface, (0.5 - _FIGURE / 2, 0.5 - _FIGURE / 2), _CELL)
        return self._lists.number((body.id, *body.at, stamp))

    def _placed_props(self, game: Game) -> int:
        world, space, cell = game.state.world, game.space, self._cell
        key: tuple[Hashable, ...] = world.doors, world.doused, world.taken, world.smoke, bool(game.loot_left)
        key = *key, world.locked, world.strained, game.exits
        if key not in self._props_by_world:
            whole = Surface((space.width * cell, space.height * cell), pygame.SRCALPHA)
            self._props.draw(whole, Camera(whole.get_rect(), cell, (space.width / 2, space.height / 2)), game)
            stamps = []
            for x, y in product(range(0, space.width, _PATCH), range(0, space.height, _PATCH)):
                area = Rect(x * cell, y * cell, _PATCH * cell, _PATCH * cell).clip(whole.get_rect())
                if (patch := whole.subsurface(area)).get_bounding_rect():
                    stamps.append(self._stamp(patch, (x, y), cell))
            self._props_by_world[key] = self._lists.number(tuple(stamps))
        return self._props_by_world[key]

    def _stamp(self, surface: Surface, corner: Point, cell: int) -> int:
        """A picture's number, and its left, top, width and height in cells."""
        box = surface.get_bounding_rect()
        picture = self._stamps.number((box.size, pygame.image.tobytes(surface.subsurface(box), "RGBA")))
        edges = corner[0] + box.x / cell, corner[1] + box.y / cell, box.width / cell, box.height / cell
        return self._lists.number((picture, *(round(each, 3) for each in edges)))


def _flat(points: Iterable[Iterable[float]]) -> tuple[int, ...]:
    return tuple(round(each) for point in points for each in point)


def _address(image: Image.Image, quality: int) -> str:
    return f"data:image/webp;base64,{b64encode(as_webp(image, quality)).decode()}"
