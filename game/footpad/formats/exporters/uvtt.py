"""A level as a Universal VTT map: a picture with walls, portals and lights."""

from base64 import b64encode
from collections.abc import Iterator
from math import atan2

from footpad.formats.exporters.edges import Edge, edges_of
from footpad.formats.exporters.losses import cells_of, in_any_tabletop, lit_lamps
from footpad.sim.setup.level import Level
from footpad.space.cells import Light
from footpad.space.features import FLAME, Lamp, Point
from footpad.text import how_many

_AMBIENT: dict[Light, str] = {"bright": "ffffffff", "dim": "ff808080", "dark": "ff262626"}


def as_uvtt(level: Level, picture: bytes, pixels_per_cell: int, *, dungeondraft: bool) -> dict[str, object]:
    """In Dungeondraft's dialect a portal that is not closed is a window. In the other it is an open door."""
    space, edges = level.space, edges_of(level.space)
    portals = [
        _portal(a, b, closed=edge.kind == "door" and (dungeondraft or not edge.open))
        for edge in edges
        if edge.kind in ("door", "window")
        for a, b in edge.segments
    ]
    return {
        "software": "Footpad",
        "format": 0.3,
        "resolution": {
            "map_origin": _place((0, 0)),
            "map_size": _place((space.width, space.height)),
            "pixels_per_grid": pixels_per_cell,
        },
        "line_of_sight": [list(map(_place, edge.points)) for edge in edges if edge.kind == "wall"],
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": {"baked_lighting": False, "ambient_light": _AMBIENT[space.ambient]},
        "lights": list(map(_light, lit_lamps(level))),
        "image": b64encode(picture).decode(),
    }


def uvtt_losses(level: Level, *, dungeondraft: bool) -> Iterator[str]:
    edges: list[Edge] = edges_of(level.space)
    if crates := cells_of(level, "c"):
        yield f"The format has no low cover, so {how_many(crates, 'cell')} of it can be walked through."
    if not dungeondraft and any(edge.kind == "window" for edge in edges):
        yield "Windows became open doors, which do not stop steps. A .dd2vtt file keeps them as windows."
    if dungeondraft and (ajar := [edge for edge in edges if edge.open]):
        yield f"Shut {how_many(len(ajar), 'open door')}, as a .dd2vtt file has none. Try .uvtt."
    if level.locks:
        yield f"The format has no locks, so {how_many(len(level.locks), 'locked door')} can be opened freely."
    yield from in_any_tabletop(level)
    if level.sentries or level.start or level.loot or level.exits:
        yield "The format has no creatures, loot or exits. A Foundry scene (.json) and a PDF have them."


def _place(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}


def _portal(a: Point, b: Point, *, closed: bool) -> dict[str, object]:
    return {
        "position": _place(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)),
        "bounds": [_place(a), _place(b)],
        "rotation": round(atan2(b[1] - a[1], b[0] - a[0]), 6),
        "closed": closed,
        "freestanding": False,
    }


def _light(lamp: Lamp) -> dict[str, object]:
    return {
        "position": _place((lamp.at[0] + 0.5, lamp.at[1] + 0.5)),
        "range": 2 * lamp.radius,
        "intensity": 1,
        "color": "ff" + bytes(lamp.colour or FLAME).hex(),
        "shadows": True,
    }
