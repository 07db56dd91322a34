"""Things on the map that change or must stand out: doors, locks, lamps, loot, exits, bells and smoke."""

from functools import cached_property
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.sim.verbs.forcing import ticks_to_force
from footpad.space.features import Door, Point
from footpad.ui.board.camera import Camera
from footpad.ui.board.shapes import brackets, dashes, stroke
from footpad.ui.board.sprites import halo, sprite, stamp
from footpad.ui.board.tiles import WOOD
from footpad.ui.kit import theme


class Props:
    def __init__(self, level: Level) -> None:
        self._level = level

    def draw(self, surface: Surface, camera: Camera, game: Game) -> None:
        level, state, size, view = self._level, game.state, camera.size, camera.cells()

        def put(name: str, cell: Point, glow: theme.Colour | None = None, scale: float = 1) -> None:
            if view.collidepoint(cell):
                if glow:
                    stamp(surface, halo(2 * size, glow, 110), camera.middle(cell))
                stamp(surface, sprite(name, max(6, round(size * scale))), camera.middle(cell))

        for cell in filter(view.collidepoint, level.entrances):
            brackets(surface, camera.rect(cell).inflate(-4, -4), theme.MUTED, 1)
        for x, y in filter(view.collidepoint, level.crowd):
            for dx, dy, degrees in ((-0.2, -0.2, 40), (0.22, 0.18, 220)):
                bystander = sprite(
                    "commoner", round(size * 0.7), degrees + 90 * (x + y) % 360, (170, 170, 190)
                )
                stamp(surface, bystander, camera.middle((x + dx, y + dy)))
        for cell in level.exits:
            if cell in game.exits:
                put("exit", cell, None if game.loot_left else theme.GOOD, 0.92)
            else:
                put("exit-shut", cell, scale=0.92)
        for cell in level.bells:
            put("bell", cell, scale=0.8)
        for number, cell in enumerate(level.loot):
            if state.world.taken >> number & 1:
                continue
            if cell in level.optional:
                put("optional", cell, theme.MIND, 0.85)
            else:
                put("loot", cell, theme.GOLD)
        for number, lamp in enumerate(level.space.lamps):
            out = state.world.doused >> number & 1
            put("lamp-out" if out else "lamp", lamp.at, None if out else (255, 226, 160))
        for number in view.collidelistall(self._door_boxes):
            door, is_open = level.space.doors[number], bool(state.world.doors >> number & 1)
            middle = self._door(surface, camera, door, is_open)
            if state.world.locked >> number & 1 and not is_open:
                whole = level.survey.locks[number].ticks
                _padlock(surface, middle, size, 1 - ticks_to_force(game, number) / whole)
        for cell in filter(view.collidepoint, state.world.smoke):
            stamp(surface, halo(round(size * 2.2), (190, 196, 210), 170), camera.middle(cell))

    @cached_property
    def _door_boxes(self) -> list[Rect]:
        corners = ([Rect(point, (1, 1)) for point in door.points] for door in self._level.space.doors)
        return [each[0].unionall(each) for each in corners]

    def _door(self, surface: Surface, camera: Camera, door: Door, is_open: bool) -> Vector2:
        """Returns the middle of its leaf."""
        points = [Vector2(camera.pixel(point)) for point in door.points]
        if door.cell:
            (x, y), rect, space = door.cell, camera.rect(door.cell), self._level.space
            across = all(space.terrain((x + dx, y)) in ("wall", "door", "window") for dx in (-1, 1))
            ends = (rect.midleft, rect.midright) if across else (rect.midtop, rect.midbottom)
            points = [Vector2(ends[0]).lerp(ends[1], share) for share in (0.1, 0.9)]
        hinge, width = points[0], camera.size * (0.3 if door.cell else 0.2)
        if is_open:
            dashes(surface, WOOD, [(p.x, p.y) for p in points], camera.size / 10)
            leaf = (points[-1] - hinge).rotate(80)
            points, width = [hinge, hinge + leaf * min(0.8, camera.size / (leaf.length() or 1))], width / 2
        for colour, thickness in ((theme.NIGHT, width + 2), (WOOD, width)):
            for a, b in pairwise(points):
                stroke(surface, colour, (a.x, a.y), (b.x, b.y), thickness)
        if not is_open:
            pygame.draw.aacircle(surface, (70, 44, 22), points[0].lerp(points[1], 0.5), width / 4)
        return points[0].lerp(points[1], 0.5)


def _padlock(surface: Surface, middle: Vector2, size: int, forced: float) -> None:
    """A bar below it fills as it is forced."""
    stamp(surface, sprite("lock", max(10, round(size * 0.75))), (middle.x, middle.y))
    if forced:
        bar = Rect(middle.x - size * 0.45, middle.y + size * 0.36, size * 0.9, max(3, size // 8))
        surface.fill(theme.NIGHT, bar.inflate(4, 4))
        surface.fill(theme.LINE, bar)
        surface.fill(theme.GOOD, bar.move_to(width=max(1, round(bar.width * forced))))
