"""Turns a Tiled map into terrain, walls, sentries and lamps."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, dist, floor
from pathlib import Path
from typing import Any

import numpy as np

from footpad.errors import FootpadError, unknown
from footpad.formats.files.disk import read_bytes
from footpad.formats.files.pictures import Picture, peek
from footpad.formats.importers.draft import Draft, check_segments
from footpad.formats.importers.tiled.art import BLENDS, paint
from footpad.formats.importers.tiled.cast import Placed, add_cast
from footpad.formats.importers.tiled.file import read_tiled_file
from footpad.formats.importers.tiled.layers import FlatLayer, Sheet, middle_of
from footpad.formats.importers.tiled.model import TiledObject
from footpad.formats.importers.tiled.words import TERRAIN, meaning
from footpad.space.cells import LIGHTS
from footpad.space.features import Point, Wall, WallKind

_THIN: dict[str | None, WallKind] = {"wall": "wall", "door": "door", "window": "window"}

# A shape this much of a cell, both ways, fills the cell.
_MOST = 0.75


def read_tiled(path: Path, wall_layers: Sequence[str] = ()) -> Draft:
    sheet = Sheet(read_tiled_file(path))
    names = {layer.name.casefold(): layer.name for flat in sheet.layers for layer in flat.lineage}
    for name in wall_layers:
        if name.casefold() not in names:
            raise FootpadError(f"--walls: {unknown('layer', name, names.values())}")
    plan = _Plan(sheet, {name.casefold() for name in wall_layers})
    for layer in sheet.layers:
        plan.add(layer)

    draft = Draft([row.tobytes().decode() for row in plan.grid])
    draft.add_walls(plan.walls)
    if not draft.walls and not draft.has("#"):
        draft.notes.append(
            f"Nothing says what is a wall. Pick layers with --walls: {', '.join(names.values())}."
        )
    light = str(sheet.source.properties.get("light", "")).lower()
    draft.light = next((level for level in LIGHTS if level == light), "bright")
    draft.left_out(plan.labels, "text label", "text is not shown")
    add_cast(draft, plan.cast)
    _add_picture(draft, sheet, path)
    return draft


class _Plan:
    """Gathers the layers from the bottom up, each painting over the last."""

    def __init__(self, sheet: Sheet, wall_layers: set[str]) -> None:
        self._sheet, self._wall_layers = sheet, wall_layers
        self.grid = np.full((sheet.height, sheet.width), b".", dtype="S1")
        self.walls: list[Wall] = []
        self.cast: list[Placed] = []
        self.labels = 0

    def add(self, layer: FlatLayer) -> None:
        meanings = (meaning(group.properties, group.kind, group.name) for group in layer.lineage)
        default = next(filter(None, meanings), None)
        if self._wall_layers:
            is_chosen = any(group.name.casefold() in self._wall_layers for group in layer.lineage)
            default = "wall" if is_chosen else None if default == "wall" else default
        self._add_tiles(layer, default)
        for thing in layer.own.objects:
            if thing.text is None:
                self._add_thing(layer, thing, default)
            else:
                self.labels += 1

    def _add_tiles(self, layer: FlatLayer, default: str | None) -> None:
        sheet, gids = self._sheet, self._sheet.gids(layer.own)
        shift_x, shift_y = sheet.in_cells(layer, (0, 0))
        shift_x, shift_y = shift_x + sheet.left, shift_y + sheet.top
        rows, columns = gids.nonzero()
        order = gids[rows, columns].argsort(kind="stable")
        distinct, starts = np.unique(gids[rows, columns][order], return_index=True)
        for gid, places in zip(distinct.tolist(), np.split(order, starts)[1:], strict=True):
            sheet.tileset(gid)  # refuses a tile that has none
            tile, xs, ys = sheet.tile(gid), columns[places] + shift_x, rows[places] + shift_y
            role = (tile and meaning(tile.properties, tile.kind)) or default
            shapes = list(self._shapes_in_cell(gid)) if role in (None, "wall") else []
            if any(_fills_a_cell(shape) for shape in shapes):
                role, shapes = "wall", []
            if shapes:
                check_segments(len(self.walls) + len(xs) * sum(len(shape) - 1 for shape in shapes))
                for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
                    self.walls += [Wall(tuple((x + dx, y + dy) for dx, dy in shape)) for shape in shapes]
            elif role in TERRAIN:
                across, down = np.floor(xs + 0.5).astype(int), np.floor(ys + 0.5).astype(int)
                inside = (across >= 0) & (across < sheet.width) & (down >= 0) & (down < sheet.height)
                self.grid[down[inside], across[inside]] = TERRAIN[role]
            elif role:
                for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
                    self.cast.append(Placed(role, [(x + 0.5, y + 0.5)], tile.properties if tile else {}))

    def _collision_shapes(self, gid: int, room: Point) -> Iterator[list[Point]]:
        """In pixels from the bottom left corner of the tile's room, stretched and flipped as the tile is."""
        sheet, tile = self._sheet, self._sheet.tile(gid)
        own = sheet.tile_size(gid)
        stretch = sheet.stretch(gid, own, room)
        for thing in tile.objectgroup.objects if tile and tile.objectgroup and all(own) else ():
            if thing.text is None and len(points := sheet.shape(thing)) > 1:
                yield list(map(stretch.place, points))

    def _shapes_in_cell(self, gid: int) -> Iterator[list[Point]]:
        """A layer's tile's collision shapes, in cells from the top left corner of its cell."""
        sheet, source = self._sheet, self._sheet.source
        for shape in self._collision_shapes(gid, sheet.layer_size(gid, sheet.tile_size(gid))):
            yield [(x / source.tilewidth, 1 + y / source.tileheight) for x, y in shape]

    def _add_tile_object(self, layer: FlatLayer, thing: TiledObject) -> bool:
        """Make walls of the collision shapes of a tile that is placed as an object. False if it has none."""
        sheet = self._sheet
        shapes = list(self._collision_shapes(thing.gid, sheet.object_size(thing)))
        for pixels in shapes:
            shape = [sheet.in_cells(layer, sheet.from_tile_object(thing, pixel)) for pixel in pixels]
            column, row = map(floor, middle_of(shape))
            is_box = len(shape) == 5 and shape[0] == shape[-1] and _is_whole_cells(shape)
            if is_box or _fills_a_cell([(x - column, y - row) for x, y in shape]):
                self._fill(shape, TERRAIN["wall"])
            else:
                self.walls.append(Wall(tuple(shape)))
        return bool(shapes)

    def _add_thing(self, layer: FlatLayer, thing: TiledObject, default: str | None) -> None:
        sheet = self._sheet
        tile = sheet.tile(thing.gid)
        properties: dict[str, Any] = (tile.properties if tile else {}) | thing.properties
        role = meaning(properties, thing.kind, tile.kind if tile else "", thing.name) or default
        if thing.gid and role in (None, "wall") and self._add_tile_object(layer, thing):
            return
        if role in ("door", "window"):  # These are lines, whatever their ends were drawn like.
            thing = thing.model_copy(update={"capsule": False})
        shape = [sheet.in_cells(layer, pixel) for pixel in sheet.shape(thing)]
        is_line = bool(thing.polyline or thing.polygon)
        is_box = len(shape) == 5 and not is_line
        if role not in TERRAIN:
            is_art = thing.gid and role is None
            if not is_art:
                self.cast.append(Placed(role, shape, properties, is_line, thing.id, thing.name or thing.kind))
        elif role not in _THIN or len(shape) == 1 or (is_box and _is_whole_cells(shape)):
            self._fill(shape, TERRAIN[role])
        else:
            line = _spine(shape) if is_box and role != "wall" else shape
            self.walls.append(
                Wall(tuple(line), _THIN[role], role == "door" and properties.get("open") is True)
            )

    def _fill(self, shape: Sequence[Point], character: str) -> None:
        """Paint the cells whose centres are in the shape, or else the one that holds its first point."""
        (left, top), (right, bottom) = np.min(shape, axis=0), np.max(shape, axis=0)
        height, width = self.grid.shape
        columns = np.arange(max(floor(left), 0), min(ceil(right), width))
        rows = np.arange(max(floor(top), 0), min(ceil(bottom), height))
        inside = np.zeros((len(rows), len(columns)), dtype=bool)
        x, y = columns[None, :] + 0.5, rows[:, None] + 0.5
        for (ax, ay), (bx, by) in zip(shape, [*shape[1:], shape[0]], strict=True):
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        down, across = inside.nonzero()
        self.grid[rows[down], columns[across]] = character
        if not len(down) and 0 <= shape[0][0] < width and 0 <= shape[0][1] < height:
            self.grid[floor(shape[0][1]), floor(shape[0][0])] = character


def _fills_a_cell(shape: Sequence[Point]) -> bool:
    xs, ys = np.array(shape).T
    area = abs(xs[:-1] @ ys[1:] - ys[:-1] @ xs[1:]) / 2 if shape[0] == shape[-1] else 0
    return bool(area >= _MOST**2 and min(*xs, *ys) > -0.25 and max(*xs, *ys) < 1.25)


def _is_whole_cells(box: Sequence[Point]) -> bool:
    is_on_grid = np.abs(np.array(box) - np.rint(box)).max() <= (1 - _MOST) / 2
    is_upright = np.abs(np.subtract(box[0], box[1])).min() < 1e-6
    return bool(is_on_grid and is_upright and np.ptp(box, axis=0).min() >= _MOST)


def _spine(box: Sequence[Point]) -> list[Point]:
    """The line down the middle of a box, the long way."""
    a, b, c, d = box[:4] if dist(box[0], box[1]) < dist(box[1], box[2]) else box[1:]
    return [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), ((c[0] + d[0]) / 2, (c[1] + d[1]) / 2)]


def _add_picture(draft: Draft, sheet: Sheet, path: Path) -> None:
    files = {path.parent / layer.own.image for layer in sheet.layers if layer.own.image}
    for tileset in sheet.source.tilesets:
        files |= {
            tileset.folder / name for name in (tileset.image, *(t.image for t in tileset.tiles)) if name
        }
    art: dict[Path, bytes] = {}
    for file in sorted(files):
        try:
            peek(data := read_bytes(file), str(file))
            art[file] = data
        except FootpadError as error:
            draft.notes.append(f"Left out some art: {error}")
    for layer in {id(each): each for flat in sheet.layers for each in flat.lineage}.values():
        if layer.mode != "normal" and (layer.mode not in BLENDS or layer.type == "group"):
            draft.notes.append(f"Left out the blend mode {layer.mode[:40]!r} of layer {layer.name!r}.")
    if art:
        draft.picture = Picture(partial(paint, sheet, path, art))
