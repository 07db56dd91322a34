"""Universal VTT maps, as Dungeondraft, DungeonFog and Arkenforge export them."""

import binascii
from base64 import b64decode
from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from footpad.errors import FootpadError
from footpad.formats.files.pictures import Picture, decode_for_play, peek, suffix_of
from footpad.formats.importers.ascii_map import check_size
from footpad.formats.importers.draft import Draft
from footpad.formats.importers.kinds import UVTT
from footpad.formats.importers.placing import Placer
from footpad.formats.importers.reading import Imported, Number, checked, colour_of, light_of
from footpad.space.cells import Light
from footpad.space.features import Point, Wall

if TYPE_CHECKING:
    from PIL.Image import Image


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


def read_uvtt(table: object, path: Path) -> Draft:
    file = checked(_File, table, UVTT.name)
    size = file.resolution.map_size
    width, height = ceil(round(size.x, 3)), ceil(round(size.y, 3))
    check_size(width, height)
    draft = Draft(["." * width] * height)

    walls = [Wall(tuple(map(file.on_map, line))) for line in file.line_of_sight + file.objects_line_of_sight]
    doors = [_portal(file, portal, path) for portal in file.portals]
    draft.add_walls(walls + doors)
    draft.left_out(sum(len(set(door.points)) < 2 for door in doors), "door", "no width")
    if any(wall.kind == "door" for wall in draft.walls):
        draft.notes.append('A window may be stored as a door: give any such door kind = "window".')

    _add_lamps(file, draft)
    draft.set_light(_ambient(file.environment.ambient_light))
    try:
        draft.picture = _picture(file.image, path, (width / size.x, height / size.y))
    except FootpadError as error:
        draft.notes.append(f"Left out the picture: {error}")
    return draft


def _portal(file: _File, portal: _Portal, path: Path) -> Wall:
    points = tuple(map(file.on_map, portal.bounds))
    # Dungeondraft's `closed` says whether a portal blocks light. Other programs mean that a door is shut.
    if not portal.closed and path.suffix.lower() == ".dd2vtt":
        return Wall(points, "window")
    return Wall(points, "door", not portal.closed)


def _ambient(text: str) -> Light:
    red, green, blue = colour_of(text) or (255, 255, 255)
    return light_of((0.299 * red + 0.587 * green + 0.114 * blue) / 255)


def _add_lamps(file: _File, draft: Draft) -> None:
    if not file.lights:
        return
    placer = Placer(draft)
    burning = [light for light in file.lights if light.range > 0 and light.intensity > 0]
    for light in burning:
        if placer.is_on_map(point := file.on_map(light.position)):
            placer.hang_lamp(point, light.range, colour_of(light.color))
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
    image = decode_for_play(data, what)
    size = round(image.width * min(stretch[0], 2)), round(image.height * min(stretch[1], 2))
    return image if size == image.size else image.crop((0, 0, *size))
