"""Universal VTT maps, as Dungeondraft, DungeonFog and Arkenforge export them."""

import binascii
import re
from base64 import b64decode
from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from footpad.errors import FootpadError
from footpad.formats.files.pictures import Picture, decode, for_play, peek, suffix_of
from footpad.formats.files.toml_file import read_bytes
from footpad.formats.importers.ascii_map import check_size
from footpad.formats.importers.draft import Draft
from footpad.formats.importers.reading import Imported, Number, checked, parse_json
from footpad.space.cells import Light
from footpad.space.features import Lamp, Point, Wall
from footpad.space.geometry import UNIT, Segments, centre, is_clear, segments_of
from footpad.space.space import Space

if TYPE_CHECKING:
    from PIL.Image import Image

_KIND = "Universal VTT map"


class _Place(Imported):
    x: Number = 0
    y: Number = 0


class _Size(Imported):
    x: Number = Field(gt=0.01)
    y: Number = Field(gt=0.01)


class _Resolution(Imported):
    map_origin: _Place = Field(default_factory=_Place)
    map_size: _Size


class _Portal(Imported):
    bounds: list[_Place] = Field(default_factory=list)
    closed: bool = True


class _Source(Imported):
    position: _Place
    range: Number = 0
    color: str = ""
    intensity: float = 1


class _Environment(Imported):
    ambient_light: str = ""


class _File(Imported):
    resolution: _Resolution
    line_of_sight: list[list[_Place]] = Field(default_factory=list)
    objects_line_of_sight: list[list[_Place]] = Field(default_factory=list)
    portals: list[_Portal] = Field(default_factory=list)
    lights: list[_Source] = Field(default_factory=list)
    environment: _Environment = Field(default_factory=_Environment)
    image: str = ""

    def on_map(self, place: _Place) -> Point:
        """A point in the map's own cells. A cropped export counts from the whole drawing's corner."""
        origin = self.resolution.map_origin
        return place.x - origin.x, place.y - origin.y


def read_uvtt(path: Path) -> Draft:
    file = checked(_File, parse_json(read_bytes(path), _KIND), _KIND)
    size = file.resolution.map_size
    width, height = ceil(round(size.x, 3)), ceil(round(size.y, 3))
    check_size(width, height)
    draft = Draft(["." * width] * height)

    walls = [Wall(tuple(map(file.on_map, line))) for line in file.line_of_sight + file.objects_line_of_sight]
    doors = [Wall(tuple(map(file.on_map, door.bounds)), "door", not door.closed) for door in file.portals]
    draft.add_walls(walls + doors)
    draft.left_out(sum(len(set(door.points)) < 2 for door in doors), "door", "no width")
    if any(wall.kind == "door" for wall in draft.walls):
        draft.notes.append('The format does not tell windows from doors: give any window kind = "window".')

    _add_lamps(file, draft)
    draft.light = _ambient(file.environment.ambient_light)
    if draft.light == "dark" and not draft.lamps:
        draft.light = "dim"
        draft.notes.append("The map is dark and has no lights, so it was made dim.")
    try:
        draft.picture = _picture(file.image, path, (width / size.x, height / size.y))
    except FootpadError as error:
        draft.notes.append(f"Left out the picture: {error}")
    return draft


def _colour(text: str) -> tuple[int, int, int] | None:
    """AARRGGBB, or RRGGBB."""
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", text.strip().lower())
    if not found:
        return None
    red, green, blue = bytes.fromhex(found[1])
    return red, green, blue


def _ambient(text: str) -> Light:
    red, green, blue = _colour(text) or (255, 255, 255)
    luma = (0.299 * red + 0.587 * green + 0.114 * blue) / 255
    return "bright" if luma >= 2 / 3 else "dim" if luma >= 1 / 3 else "dark"


def _add_lamps(file: _File, draft: Draft) -> None:
    if not file.lights:
        return
    space = Space(draft.rows, draft.walls)
    walls = Segments(segments_of(wall.points for wall in draft.walls)[0])
    burning = [light for light in file.lights if light.range > 0 and light.intensity > 0]
    for light in burning:
        point = file.on_map(light.position)
        if not (0 <= point[0] <= space.width and 0 <= point[1] <= space.height):
            continue
        # A torch hangs close to its wall, and the nearest centre may be on the other side.
        exact = round(point[0] * UNIT), round(point[1] * UNIT)
        nearby, cells = walls.ends[walls.numbers_near(*exact, 2 * UNIT)], draft.cells_near(point, 1)
        lit = (cell for cell in cells if space.can_stand(cell) and is_clear(exact, centre(cell), nearby))
        # A light's range is where it ends, and our lamps end at twice their radius.
        radius = min(max(round(light.range / 2, 3), 0.001), space.width + space.height)
        draft.lamps.append(Lamp(next(lit, cells[0]), radius, _colour(light.color)))
    draft.left_out(len(burning) - len(draft.lamps), "light", "outside the map")
    draft.left_out(len(file.lights) - len(burning), "light", "no range or intensity")


def _picture(encoded: str, path: Path, stretch: Point) -> Picture:
    if not encoded:
        raise FootpadError("the file has none.")
    try:
        data = b64decode(encoded.rpartition(",")[2])  # some programs write a data: URL
    except (binascii.Error, ValueError):
        raise FootpadError("it is not whole base64. Export the map again.") from None
    suffix = suffix_of(peek(data, "it"))
    load = partial(_load, data, f"{path}: the picture", stretch)
    return Picture(load, (suffix, data) if stretch == (1, 1) else None)


def _load(data: bytes, what: str, stretch: Point) -> "Image":
    """Pad a map that ends part of the way through a cell, so that the walls still sit on the picture's."""
    image = for_play(decode(data, what))
    size = round(image.width * min(stretch[0], 2)), round(image.height * min(stretch[1], 2))
    return image if size == image.size else image.crop((0, 0, *size))
