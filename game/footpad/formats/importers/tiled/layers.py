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
from footpad.formats.importers.tiled.model import WITHOUT_FLIPS, Chunk, Layer, Map, Tile, TiledObject, Tileset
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

    def in_cells(self, layer: FlatLayer, pixel: Point) -> Point:
        x, y = layer.offset
        return (pixel[0] + x) / self.source.tilewidth - self.left, (
            pixel[1] + y
        ) / self.source.tileheight - self.top

    def shape(self, thing: TiledObject) -> list[Point]:
        """An object's outline in pixels: one point, a line, or a loop that ends where it began."""
        width, height = thing.width, thing.height
        if thing.gid and not (width and height):
            width, height = self.tile_size(thing.gid)
        if thing.polyline or thing.polygon:
            points = [(point.x, point.y) for point in thing.polyline or [*thing.polygon, thing.polygon[0]]]
        elif not (width or height):
            points = [(0, 0)]
        elif thing.ellipse:
            turns = [2 * pi * side / _ELLIPSE_SIDES for side in (*range(_ELLIPSE_SIDES), 0)]
            points = [(width * (1 + cos(turn)) / 2, height * (1 + sin(turn)) / 2) for turn in turns]
        else:
            across, down = self.tileset(thing.gid).anchor() if thing.gid else (0, 0)
            corners = (0, 0), (1, 0), (1, 1), (0, 1), (0, 0)
            points = [((x - across) * width, (y - down) * height) for x, y in corners]
        cosine, sine = cos(radians(thing.rotation)), sin(radians(thing.rotation))
        return [(thing.x + x * cosine - y * sine, thing.y + x * sine + y * cosine) for x, y in points]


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
