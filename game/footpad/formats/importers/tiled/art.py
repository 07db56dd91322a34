"""Paints a Tiled map's visible layers into one picture."""

from collections.abc import Callable, Mapping
from math import sqrt
from pathlib import Path

from PIL import Image, ImageChops

from footpad.errors import FootpadError
from footpad.formats.files.pictures import PLAY_PIXELS, decode
from footpad.formats.importers.tiled.layers import FlatLayer, Sheet, Stretch
from footpad.formats.importers.tiled.model import (
    FLIP_ACROSS,
    FLIP_DIAGONAL,
    FLIP_DOWN,
    WITHOUT_FLIPS,
    TiledObject,
)
from footpad.space.features import Point

# In the order that Tiled applies them.
_FLIPS = (
    (FLIP_DIAGONAL, Image.Transpose.TRANSPOSE),
    (FLIP_ACROSS, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIP_DOWN, Image.Transpose.FLIP_TOP_BOTTOM),
)

# What each of Tiled's blend modes makes of the picture so far, and a layer over it.
BLENDS: dict[str, Callable[[Image.Image, Image.Image], Image.Image]] = {
    "add": ImageChops.add,
    "multiply": ImageChops.multiply,
    "screen": ImageChops.screen,
    "overlay": ImageChops.overlay,
    "darken": ImageChops.darker,
    "lighten": ImageChops.lighter,
    "hard-light": ImageChops.hard_light,
    "soft-light": ImageChops.soft_light,
    "difference": ImageChops.difference,
    "exclusion": lambda a, b: ImageChops.subtract(ImageChops.screen(a, b), ImageChops.multiply(a, b)),
}


def _rgba(text: str, default: tuple[int, ...]) -> tuple[int, ...]:
    """Tiled writes #RRGGBB or #AARRGGBB."""
    try:
        alpha, red, green, blue = bytes.fromhex(text.removeprefix("#").rjust(8, "f") if text else "")
    except ValueError:
        return default
    return red, green, blue, alpha


def _check_area(layer: FlatLayer, pixels: int) -> None:
    if pixels > 2 * PLAY_PIXELS:
        raise FootpadError(f"layer {layer.own.name!r} has a picture far larger than the map. Shrink it.")


def paint(sheet: Sheet, path: Path, art: Mapping[Path, bytes]) -> Image.Image:
    """The picture of the map at `path`. `art` holds its image files; one that is not there leaves a gap."""
    painter = _Painter(sheet, art)
    for layer in sheet.layers:
        if layer.opacity:
            painter.tiles(layer)
            things = layer.own.objects
            for thing in things if layer.own.draworder == "index" else sorted(things, key=lambda t: t.y):
                painter.thing(layer, thing)
            if layer.own.image:
                painter.backdrop(layer, path.parent / layer.own.image)
    return painter.canvas


class _Painter:
    def __init__(self, sheet: Sheet, art: Mapping[Path, bytes]) -> None:
        self._sheet, self._art = sheet, art
        self._files: dict[Path, Image.Image] = {}
        tile_width, tile_height = sheet.source.tilewidth, sheet.source.tileheight
        shrink = min(1, sqrt(PLAY_PIXELS / (sheet.width * tile_width * sheet.height * tile_height)))
        self._cell = max(1, int(tile_width * shrink)), max(1, int(tile_height * shrink))
        self._scale = self._cell[0] / tile_width, self._cell[1] / tile_height
        size = sheet.width * self._cell[0], sheet.height * self._cell[1]
        self.canvas = Image.new("RGB", size, _rgba(sheet.source.backgroundcolor, (0, 0, 0))[:3])

    def tiles(self, layer: FlatLayer) -> None:
        gids, order = self._sheet.gids(layer.own), self._sheet.source.renderorder
        rows, columns = gids.nonzero()
        cells = sorted(
            zip(rows.tolist(), columns.tolist(), gids[rows, columns].tolist(), strict=True),
            key=lambda c: (-c[0] if "up" in order else c[0], -c[1] if "left" in order else c[1]),
        )
        stamps: dict[int, tuple[Image.Image, int, int] | None] = {}
        for row, column, gid in cells:
            if gid not in stamps:
                stamps[gid] = self._stamp(layer, gid)
            if stamp := stamps[gid]:
                image, x, y = stamp
                self._paste(layer, image, column * self._cell[0] + x, row * self._cell[1] + y)

    def _stamp(self, layer: FlatLayer, gid: int) -> tuple[Image.Image, int, int] | None:
        """A tile and its place within a cell. One larger than a cell grows up and to the right."""
        image = self._tile(gid)
        if image is None:
            return None
        stretch = self._stretch(gid, image, None)
        image = self._fit(layer, image, stretch.size)
        x, y = ((layer.offset[n] + stretch.middle[n] - stretch.size[n] / 2) * self._scale[n] for n in (0, 1))
        return image, round(x), round(y) + self._cell[1]

    def thing(self, layer: FlatLayer, thing: TiledObject) -> None:
        image = self._tile(thing.gid) if thing.gid and thing.visible else None
        if image is not None:
            stretch = self._stretch(thing.gid, image, thing)
            image = self._fit(layer, image, stretch.size)
            if thing.rotation:
                _check_area(layer, max(image.size) ** 2)
            image = image.rotate(-thing.rotation, expand=True)
            x, y = self._on_canvas(layer, self._sheet.from_tile_object(thing, stretch.middle))
            self._paste(layer, image, round(x - image.width / 2), round(y - image.height / 2))

    def _stretch(self, gid: int, flipped: Image.Image, thing: TiledObject | None) -> Stretch:
        own = (flipped.height, flipped.width) if gid & FLIP_DIAGONAL else flipped.size
        room = self._sheet.object_size(thing) if thing else self._sheet.layer_size(gid, own)
        return self._sheet.stretch(gid, own, room if all(room) else own)

    def backdrop(self, layer: FlatLayer, path: Path) -> None:
        image = self._file(path)
        if image is not None:
            image = self._fit(layer, image, image.size)
            left, top = map(round, self._on_canvas(layer, (0, 0)))
            (width, height), own = image.size, layer.own
            for x in range(left % width - width, self.canvas.width, width) if own.repeatx else [left]:
                for y in range(top % height - height, self.canvas.height, height) if own.repeaty else [top]:
                    self._paste(layer, image, x, y)

    def _paste(self, layer: FlatLayer, image: Image.Image, x: int, y: int) -> None:
        if -image.width < x < self.canvas.width and -image.height < y < self.canvas.height:
            colours = image
            if blend := BLENDS.get(layer.own.mode):
                colours = blend(
                    self.canvas.crop((x, y, x + image.width, y + image.height)), image.convert("RGB")
                )
            self.canvas.paste(colours, (x, y), image)

    def _on_canvas(self, layer: FlatLayer, pixel: Point) -> Point:
        x, y = self._sheet.in_cells(layer, pixel)
        return x * self._cell[0], y * self._cell[1]

    def _fit(self, layer: FlatLayer, image: Image.Image, size: Point) -> Image.Image:
        """Scale a picture to the canvas, and give it the layer's tint and opacity."""
        width, height = (
            max(1, round(length * scale)) for length, scale in zip(size, self._scale, strict=True)
        )
        _check_area(layer, width * height)
        image = image.resize((width, height), Image.Resampling.BOX)
        tints = [_rgba(group.tintcolor, (255,) * 4) for group in layer.lineage if group.tintcolor]
        for tint in tints + [(255, 255, 255, round(255 * layer.opacity))] * (layer.opacity < 1):
            image = ImageChops.multiply(image, Image.new("RGBA", image.size, tint))
        return image

    def _file(self, path: Path, transparent: str = "") -> Image.Image | None:
        if path not in self._files and path in self._art:
            image = self._files[path] = decode(self._art[path], str(path)).convert("RGBA")
            if transparent:
                key = Image.new("RGB", image.size, _rgba(transparent, (255, 0, 255))[:3])
                red, green, blue = ImageChops.difference(image.convert("RGB"), key).split()
                differs = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(
                    lambda v: 255 * (v > 0)
                )
                image.putalpha(ImageChops.darker(image.getchannel("A"), differs))
        return self._files.get(path)

    def _tile(self, gid: int) -> Image.Image | None:
        tileset, tile = self._sheet.tileset(gid), self._sheet.tile(gid)
        name = (tile and tile.image) or tileset.image
        image = self._file(tileset.folder / name, tileset.transparentcolor) if name else None
        if image is None:
            return None
        if tile and tile.image:
            x, y, width, height = tile.x, tile.y, tile.width or image.width, tile.height or image.height
        elif not (tileset.tilewidth and tileset.tileheight):
            return None
        else:
            width, height, gap = tileset.tilewidth, tileset.tileheight, tileset.spacing
            columns = tileset.columns or max(1, (image.width - tileset.margin + gap) // (width + gap))
            row, column = divmod((gid & WITHOUT_FLIPS) - tileset.firstgid, columns)
            x, y = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
        if x + width > image.width or y + height > image.height:
            return None
        image = image.crop((x, y, x + width, y + height))
        for flag, flip in _FLIPS:
            image = image.transpose(flip) if gid & flag else image
        return image
