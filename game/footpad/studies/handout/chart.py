"""The map on a page: the game master's with everything, or the players' with no secrets."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from math import ceil

from PIL import Image

from footpad.formats.exporters.edges import leaf_of
from footpad.formats.exporters.losses import lit_lamps
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell, bends, squares, toward
from footpad.space.features import Point
from footpad.studies.handout import symbols
from footpad.studies.handout.pen import Pen
from footpad.studies.handout.symbols import SYMBOLS

_TERRAIN = {"=": "window or water", "c": "low cover", "*": "foliage", "~": "noisy floor", ",": "soft floor"}
# In millimetres.
_SMALLEST_MARK, _SMALLEST_SQUARE, _LABEL, _LABELS_APART = 3.6, 1.2, 2.0, 4.2
_PIXELS_PER_MM = 8
_DARKEST_FLOOR = 120


class Chart:
    def __init__(self, pen: Pen, level: Level) -> None:
        self._pen, self._level, self._space = pen, level, level.space
        self.used = set[str]()
        """The names of the symbols that it has drawn."""

    def draw(self, picture: Image.Image | None, *, secrets: bool) -> None:
        pen, level, space = self._pen, self._level, self._space
        with pen.pdf.rect_clip(*pen.corner, space.width * pen.size, space.height * pen.size):
            if picture:
                self._picture(picture)
            self._grid()
            if secrets:
                self._views()
                self._light()
            self._terrain()
            self._thin_things()
        pen.box((0, 0), (space.width, space.height), None, 0)
        self._coordinates()
        if secrets:
            self._routes()
        self._marks("crowd", sorted(level.crowd))
        self._marks("lamp", (lamp.at for lamp in space.lamps))
        self._marks("exit", sorted(level.exits))
        self._marks("start", filter(None, [level.start]))
        self._marks("ally", (ally.at for ally in level.allies))
        if secrets:
            self._marks("alarm bell", level.bells)
            self._marks("loot", level.needed_loot)
            self._marks("optional loot", sorted(level.optional))
            self._marks("lock", (lock.at for lock in level.locks))
            self._sentries()

    def _sentries(self) -> None:
        level = self._level
        for number, (sentry, beat) in enumerate(zip(level.sentries, level.survey.beats, strict=True), 1):
            pen = self._pen.about(beat.start.at, _SMALLEST_MARK)
            if sentry.rung:
                symbols.latecomer(pen, str(number))
            else:
                symbols.sentry(pen, str(number), beat.start.facing)
            self.used.add("sentry that the alarm brings" if sentry.rung else "sentry")

    def _picture(self, picture: Image.Image) -> None:
        """In pale greys, so that ink stands out on it and a dark map does not drain the printer."""
        from PIL.ImageOps import autocontrast

        pen, sides = self._pen, (self._space.width * self._pen.size, self._space.height * self._pen.size)
        grey = Image.new("L", picture.size, 255)  # The paper shows through what is clear.
        grey.paste(picture.convert("L"), mask=picture.getchannel("A") if "A" in picture.getbands() else None)
        grey.thumbnail((ceil(sides[0] * _PIXELS_PER_MM), ceil(sides[1] * _PIXELS_PER_MM)))
        pale = autocontrast(grey, 1).point(
            lambda v: _DARKEST_FLOOR + (255 - _DARKEST_FLOOR) * (v / 255) ** 0.6
        )
        pen.pdf.image(pale, *pen.corner, *sides)

    def _grid(self) -> None:
        pen, width, height = self._pen, self._space.width, self._space.height
        for x in range(1, width) if pen.size >= _SMALLEST_SQUARE else ():
            pen.line([(x, 0), (x, height)], 190, 0)
        for y in range(1, height) if pen.size >= _SMALLEST_SQUARE else ():
            pen.line([(0, y), (width, y)], 190, 0)

    def _coordinates(self) -> None:
        pen = self._pen
        step = next(n for n in (1, 2, 5, 10, 20, 50, 100) if n * pen.size >= _LABELS_APART or n == 100)
        height = _LABEL / pen.size
        for x in range(0, self._space.width, step):
            pen.letters(str(x), (x + 0.5, -height), height, 60, bold=False)
        for y in range(0, self._space.height, step):
            pen.letters(str(y), (-1.3 * height, y + 0.5), height, 60, bold=False)

    def _terrain(self) -> None:
        pen = self._pen
        for y, row in enumerate(self._space.rows):
            x = 0
            for character, run in groupby(row):
                cells = [(x + n, y) for n, _ in enumerate(run)]
                if character == "#":
                    pen.box((x, y), (len(cells), 1), symbols.WALL, symbols.WALL)
                    self.used.add("wall")
                elif character in _TERRAIN and pen.size >= _SMALLEST_SQUARE:
                    self._marks(_TERRAIN[character], cells, 0)
                elif character in "=c":  # Too small to tell apart, but they stop steps.
                    pen.box((x, y), (len(cells), 1), 170)
                x += len(cells)

    def _thin_things(self) -> None:
        pen, space = self._pen, self._space
        for wall in space.walls:
            if wall.kind != "door":
                (symbols.window if wall.kind == "window" else symbols.thin_wall)(pen, wall.points)
                self.used.add("window" if wall.kind == "window" else "thin wall")
        for door in space.doors:
            symbols.door(
                pen, leaf_of(space, door.cell) if door.cell else door.points, is_open=door.starts_open
            )
            self.used.add("open door" if door.starts_open else "door")

    def _marks(self, name: str, cells: Iterable[Cell], least: float = _SMALLEST_MARK) -> None:
        for cell in cells:
            SYMBOLS[name](self._pen.about(cell, least))
            self.used.add(name)

    def _views(self) -> None:
        game, cells = Game(self._level, intruder=False), set[Cell]()
        for sentry in game.state.sentries:
            cells.update(game.eyes(sentry).field(game.surroundings(), sentry.at, sentry.facing))
        self._marks("in view at the start", sorted(cells), 0)

    def _light(self) -> None:
        space = self._space
        for lamp in lit_lamps(self._level) if space.ambient != "bright" else ():
            if lamp.radius and (
                outline := space.outline(_middle(lamp.at), lamp.radius, space.doors_at_start)
            ):
                symbols.light_edge(self._pen, [*outline, outline[0]])
                self.used.add("edge of bright light")

    def _routes(self) -> None:
        pen = self._pen
        for sentry, beat in zip(self._level.sentries, self._level.survey.beats, strict=True):
            if beat.is_post or not sentry.brain.kind.follows_route:
                continue
            legs = list(pairwise(bends(pose.at for pose in (beat.start, *beat.poses))))
            for a, b in legs:
                if (b, a) not in legs or a < b:  # Dashes drawn both ways would fill each other's gaps.
                    symbols.route(pen, [_middle(a), _middle(b)])
                if (b, a) not in legs and squares(a, b) > 1:
                    symbols.arrow(
                        pen, _middle(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)), toward(a, b), -0.2, 0.2
                    )
            for stop in sentry.route:
                pen.disc(_middle(stop.at), 0.13, 0)
                if stop.face:
                    symbols.arrow(pen, _middle(stop.at), stop.face, 0.2, 0.42)
            self.used.add("patrol, with its stops")


def _middle(cell: Point) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
