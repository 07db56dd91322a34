"""A Tiled map with its groups flattened and its tile layers unpacked onto one grid."""

import zlib
from base64 import b64decode
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import cos, pi, radians, sin

import numpy as np
from numpy.typing import NDArray

from footpad import limits
from footpad.errors import FootpadError
from footpad.formats.importers.ascii_map import check_size
from footpad.formats.importers.tiled.model import (
    FLIP_ACROSS,
    FLIP_DIAGONAL,
    FLIP_DOWN,
    WITHOUT_FLIPS,
    Chunk,
    Layer,
    Map,
    Tile,
    TiledObject,
    Tileset,
)
from footpad.space.features import Point

Gids = NDArray[np.uint32]

_ELLIPSE_SIDES = 12


@dataclass(frozen=True, slots=True)
class FlatLayer:
    """A layer, with what it inherits from its groups. `lineage` is the layer, then each group round it."""

    lineage: tuple[Layer, ...]

    @property
    def own(self) -> Layer:
        return self.lineage[0]

    @property
    def offset(self) -> Point:
        return sum(layer.offsetx for layer in self.lineage), sum(layer.offsety for layer in self.lineage)

    @property
    def opacity(self) -> float:
        return float(np.prod([layer.opacity * layer.visible for layer in self.lineage]))


class Sheet:
    """The whole map. An infinite one is cropped to its tiles, and `left` and `top` say where that began."""

    def __init__(self, source: Map) -> None:
        self.source = source
        self.layers = list(_flatten(source.layers, ()))
        self._tilesets = sorted(source.tilesets, key=lambda tileset: tileset.firstgid)
        self._tiles = {ts.firstgid + tile.id: tile for ts in self._tilesets for tile in ts.tiles}
        self.left, self.top, self.width, self.height = 0, 0, source.width, source.height
        if not source.infinite:
            check_size(self.width, self.height)
        chunks = [(flat.own, chunk) for flat in self.layers for chunk in _chunks(flat.own)]
        if 4 * sum(chunk.width * chunk.height for _, chunk in chunks) > limits.FILE_BYTES:
            raise FootpadError(
                f"its layers unpack to over {limits.FILE_BYTES // 2**20} MB, the limit. Merge some."
            )
        self._unpacked = {id(chunk): _unpack(layer, chunk) for layer, chunk in chunks}
        if source.infinite:
            self._crop([chunk for _, chunk in chunks])
        if not (self.width and self.height):
            raise FootpadError("the map has no cells. Give it a size and some tiles.")

    def __reduce__(self) -> tuple[type["Sheet"], tuple[Map]]:
        """A copy unpacks afresh, because the tiles are filed under the identity of their chunks."""
        return Sheet, (self.source,)

    def _crop(self, chunks: Sequence[Chunk]) -> None:
        corners = []
        for chunk in chunks:
            y, x = self._unpacked[id(chunk)].nonzero()
            if len(x):
                corners += [(chunk.x + x.min(), chunk.y + y.min()), (chunk.x + x.max(), chunk.y + y.max())]
        if corners:
            self.left, self.top = np.min(corners, axis=0).tolist()
            self.width, self.height = (np.ptp(corners, axis=0) + 1).tolist()
        check_size(self.width, self.height)

    def gids(self, layer: Layer) -> Gids:
        """[y, x]: each cell's tile number with its flips, or 0."""
        grid = np.zeros((self.height, self.width), dtype=np.uint32)
        for chunk in _chunks(layer):
            tiles = self._unpacked[id(chunk)]
            y, x = tiles.nonzero()
            row, column = y + chunk.y - self.top, x + chunk.x - self.left
            inside = (row >= 0) & (row < self.height) & (column >= 0) & (column < self.width)
            grid[row[inside], column[inside]] = tiles[y, x][inside]
        return grid

    def tileset(self, gid: int) -> Tileset:
        place = bisect_right(self._tilesets, gid & WITHOUT_FLIPS, key=lambda tileset: tileset.firstgid)
        if not place:
            raise FootpadError(f"tile {gid & WITHOUT_FLIPS} is in no tileset. Add its tileset to the map.")
        return self._tilesets[place - 1]

    def tile(self, gid: int) -> Tile | None:
        """What the tileset says of this tile in particular, if anything."""
        return self._tiles.get(gid & WITHOUT_FLIPS)

    def tile_size(self, gid: int) -> tuple[int, int]:
        tile, tileset = self.tile(gid), self.tileset(gid)
        if tile and tile.image and tile.imagewidth and tile.imageheight:
            return tile.width or tile.imagewidth, tile.height or tile.imageheight
        return tileset.tilewidth, tileset.tileheight

    def object_size(self, thing: TiledObject) -> Point:
        is_sized = not thing.gid or (thing.width and thing.height)
        return (thing.width, thing.height) if is_sized else self.tile_size(thing.gid)

    def layer_size(self, gid: int, own: Point) -> Point:
        """The room that a tile of this size has in a tile layer."""
        fits_grid = self.tileset(gid).tilerendersize == "grid"
        return (self.source.tilewidth, self.source.tileheight) if fits_grid else own

    def stretch(self, gid: int, own: Point, room: Point) -> "Stretch":
        """How Tiled fits a tile of this size into some room."""
        tileset = self.tileset(gid)
        across, down = room[0] / (own[0] or 1), room[1] / (own[1] or 1)
        if tileset.fillmode == "preserve-aspect-fit":
            across = down = min(across, down)
        # A tile that is turned on its side keeps its bottom left corner.
        width, height = room[::-1] if gid & FLIP_DIAGONAL else room
        middle = width / 2 + tileset.tileoffset.x * across, tileset.tileoffset.y * down - height / 2
        return Stretch(gid, own, (across, down), middle)

    def from_tile_object(self, thing: TiledObject, pixel: Point) -> Point:
        """Where a point lies on the layer, given from the bottom left corner of a tile object."""
        (width, height), (across, down) = self.object_size(thing), self.tileset(thing.gid).anchor()
        return _placed(thing, (pixel[0] - across * width, pixel[1] + (1 - down) * height))

    def in_cells(self, layer: FlatLayer, pixel: Point) -> Point:
        x, y = layer.offset
        return (pixel[0] + x) / self.source.tilewidth - self.left, (
            pixel[1] + y
        ) / self.source.tileheight - self.top

    def shape(self, thing: TiledObject) -> list[Point]:
        """An object's outline in pixels: one point, a line, or a loop that ends where it began."""
        width, height = self.object_size(thing)
        if thing.polyline or thing.polygon:
            points = [(point.x, point.y) for point in thing.polyline or [*thing.polygon, thing.polygon[0]]]
        elif thing.point or not (width or height):
            points = [(0, 0)]
        elif thing.ellipse:
            turns = [2 * pi * side / _ELLIPSE_SIDES for side in (*range(_ELLIPSE_SIDES), 0)]
            points = [(width * (1 + cos(turn)) / 2, height * (1 + sin(turn)) / 2) for turn in turns]
        elif thing.capsule:
            points = _capsule(width, height)
        else:
            across, down = self.tileset(thing.gid).anchor() if thing.gid else (0, 0)
            corners = (0, 0), (1, 0), (1, 1), (0, 1), (0, 0)
            points = [((x - across) * width, (y - down) * height) for x, y in corners]
        return [_placed(thing, point) for point in points]


@dataclass(frozen=True, slots=True)
class Stretch:
    """A tile as it is drawn. The art and the collision shapes both follow it."""

    gid: int
    own: Point
    scale: Point
    middle: Point
    """From the bottom left corner of its room."""

    @property
    def size(self) -> Point:
        width, height = self.own[0] * self.scale[0], self.own[1] * self.scale[1]
        return (height, width) if self.gid & FLIP_DIAGONAL else (width, height)

    def place(self, pixel: Point) -> Point:
        """Where one of the tile's own pixels goes, from the bottom left corner of its room."""
        x, y = ((pixel[n] - self.own[n] / 2) * self.scale[n] for n in (0, 1))
        x, y = (y, x) if self.gid & FLIP_DIAGONAL else (x, y)
        x, y = -x if self.gid & FLIP_ACROSS else x, -y if self.gid & FLIP_DOWN else y
        return self.middle[0] + x, self.middle[1] + y


def _placed(thing: TiledObject, pixel: Point) -> Point:
    (x, y), cosine, sine = pixel, cos(radians(thing.rotation)), sin(radians(thing.rotation))
    return thing.x + x * cosine - y * sine, thing.y + x * sine + y * cosine


def _capsule(width: float, height: float) -> list[Point]:
    """A rectangle whose shorter sides are half circles."""
    radius, sides = min(width, height) / 2, _ELLIPSE_SIDES // 4
    right, bottom, points = width - radius, height - radius, []
    for quarter, (x, y) in enumerate([(right, bottom), (radius, bottom), (radius, radius), (right, radius)]):
        turns = ((quarter + side / sides) * pi / 2 for side in range(sides + 1))
        points += [(x + radius * cos(turn), y + radius * sin(turn)) for turn in turns]
    return [*points, points[0]]


def middle_of(shape: Sequence[Point]) -> Point:
    xs, ys = zip(*shape, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _flatten(layers: Sequence[Layer], groups: tuple[Layer, ...]) -> Iterator[FlatLayer]:
    for layer in layers:
        if layer.type == "group":
            yield from _flatten(layer.layers, (layer, *groups))
        else:
            yield FlatLayer((layer, *groups))


def _chunks(layer: Layer) -> Sequence[Chunk]:
    return layer.chunks or ([layer] if layer.data else [])


def _unpack(layer: Layer, chunk: Chunk) -> Gids:
    count = chunk.width * chunk.height
    try:
        if not isinstance(chunk.data, str):
            gids = np.array(chunk.data, dtype=np.uint32)
        elif layer.encoding == "base64":
            gids = np.frombuffer(
                _inflate(b64decode(chunk.data), layer.compression, 4 * count + 4), dtype="<u4"
            )
        else:
            gids = np.array([int(gid) for gid in chunk.data.rstrip(",").split(",")], dtype=np.uint32)
        if len(gids) != count:
            raise ValueError(f"it does not hold {chunk.width}×{chunk.height} tiles")
    except (ValueError, OverflowError, zlib.error) as error:
        raise FootpadError(f"layer {layer.name!r} is damaged ({error}). Save it again from Tiled.") from None
    return gids.reshape(chunk.height, chunk.width)


def _inflate(data: bytes, compression: str, most: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, most)  # 32: either header
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(data).read(most)
        except zstandard.ZstdError as error:
            raise ValueError(error) from None
    if compression:
        raise ValueError(f"unknown compression {compression!r}")
    return data
