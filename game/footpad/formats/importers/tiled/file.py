"""Reads Tiled's XML and JSON files, with the tilesets and templates that they name, into one model.

pytiled-parser is not used: it cannot read layers stored as XML elements, and it inflates without limit.
"""

from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from footpad.errors import FootpadError
from footpad.formats.files.disk import read_bytes
from footpad.formats.importers.reading import checked, parse_json
from footpad.formats.importers.tiled.model import WITHOUT_FLIPS, Map

Table = dict[str, Any]

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_SHAPES = {"ellipse", "capsule", "point", "polygon", "polyline", "text"}
# An object that has any key of one of these sets takes none of that set from its template.
_ALTERNATIVES = _SHAPES | {"gid"}, {"class", "type"}


def read_tiled_file(path: Path) -> Map:
    try:
        table = _read(read_bytes(path), "Tiled map")
        orientation = table.get("orientation", "orthogonal")
        if orientation != "orthogonal":
            name = "staggered isometric" if orientation == "staggered" else str(orientation)[:40]
            raise FootpadError(f"this map is {name}, and Footpad's grid is square. Use an orthogonal map.")
        table["tilesets"] = [_tileset(entry, path.parent) for entry in table.get("tilesets", [])]
        _Templates(path.parent, table["tilesets"]).fill(table)
    except (TypeError, ValueError, KeyError, AttributeError, RecursionError) as error:
        # These steps come before validation, so any part may still be of the wrong shape.
        raise FootpadError(f"not a usable Tiled map ({error}). Save it again from Tiled.") from None
    return checked(Map, table, "Tiled map")


def _read(data: bytes, kind: str) -> Table:
    if not data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return dict(parse_json(data, kind))
    try:
        return _from_xml(ElementTree.fromstring(data))
    except (ElementTree.ParseError, LookupError) as error:
        raise FootpadError(f"not a whole {kind} ({error}). Save it again from Tiled.") from None


def _read_named(path: Path, kind: str) -> Table:
    try:
        data = read_bytes(path)
    except FootpadError as error:
        raise FootpadError(
            f"its {kind} {error} Keep the map's files together, as Tiled saved them."
        ) from None
    return _read(data, f"{kind} in {path}")


def _tileset(entry: Table, folder: Path) -> Table:
    if "source" not in entry:
        return {**entry, "folder": folder, "file": None}
    path = folder / entry["source"]
    where = {"firstgid": entry["firstgid"], "folder": path.parent, "file": path.resolve()}
    return _read_named(path, "tileset") | where


class _Templates:
    """Gives each object what its template says, except where the object says otherwise."""

    def __init__(self, folder: Path, tilesets: list[Table]) -> None:
        self._folder, self._tilesets = folder, tilesets
        self._template = cache(self._load)

    def fill(self, group: Table) -> None:
        for layer in group.get("layers") or []:
            self.fill(layer)
            for thing in layer.get("objects") or []:
                if "template" in thing:
                    base = self._template(thing["template"])
                    replaced = {key for keys in _ALTERNATIVES if keys & thing.keys() for key in keys}
                    base = {key: value for key, value in base.items() if key not in replaced}
                    properties = base.get("properties", []) + thing.get("properties", [])
                    thing.update(base | thing | {"properties": properties})

    def _load(self, name: str) -> Table:
        path = self._folder / name
        template = _read_named(path, "template")
        thing: Table = template.get("object") or template["objects"][0]
        if "gid" in thing:
            # A template numbers tiles in its own way.
            own = template.get("tileset") or template["tilesets"][0]
            file = (path.parent / own["source"]).resolve()
            first = next((int(ours["firstgid"]) for ours in self._tilesets if ours["file"] == file), None)
            gid = int(thing["gid"])
            thing["gid"] = (
                0 if first is None or not gid & WITHOUT_FLIPS else gid - int(own["firstgid"]) + first
            )
        return thing


def _from_xml(element: ElementTree.Element) -> Table:
    """Reshape an element as the JSON format would have it."""
    table: Table = dict(element.attrib)
    if element.tag == "map":
        table["layers"] = []
    for child in element:
        if child.tag == "properties":
            table["properties"] = [{"name": entry.get("name"), "value": _property(entry)} for entry in child]
        elif child.tag == "objectgroup" and element.tag == "tile":
            table["objectgroup"] = _from_xml(child)
        elif child.tag in _LAYER_TYPES:
            table.setdefault("layers", []).append(_from_xml(child) | {"type": _LAYER_TYPES[child.tag]})
        elif child.tag in _LISTS:
            table.setdefault(_LISTS[child.tag], []).append(_from_xml(child))
        elif child.tag == "data":
            chunks = [chunk.attrib | {"data": _tile_data(chunk)} for chunk in child.findall("chunk")]
            table |= child.attrib | {"chunks": chunks, "data": [] if chunks else _tile_data(child)}
        elif child.tag == "image":
            names = {
                "source": "image",
                "width": "imagewidth",
                "height": "imageheight",
                "trans": "transparentcolor",
            }
            table |= {ours: child.get(theirs) for theirs, ours in names.items()}
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            table[child.tag] = [{"x": x, "y": y} for x, y in pairs]
        elif child.tag == "tileoffset":
            table["tileoffset"] = child.attrib
        elif child.tag in _SHAPES:
            table[child.tag] = True
    return table


def _tile_data(element: ElementTree.Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element] or (element.text or "").strip()


def _property(element: ElementTree.Element) -> object:
    value, kind = element.get("value", element.text or ""), element.get("type")
    return (
        value == "true" if kind == "bool" else float(value) if kind in ("int", "float", "object") else value
    )
