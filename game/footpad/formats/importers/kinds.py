"""The kinds of map that can be imported, and how a file shows which it is."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from footpad.errors import FootpadError
from footpad.formats.files.pictures import peek


class Kind(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    keys: tuple[set[str], ...] = ()
    """In JSON, the top level has all the keys of one of these sets."""


PICTURE = Kind("picture", (".png", ".jpg", ".jpeg", ".webp"))
UVTT = Kind("Universal VTT map", (".dd2vtt", ".uvtt", ".df2vtt"), ({"resolution"},))
FOUNDRY = Kind("Foundry VTT scene", (".json",), ({"walls", "grid"}, {"walls", "width"}, {"grid", "padding"}))
ONE_PAGE = Kind("One Page Dungeon", (".json",), ({"rects"},))
TILED = Kind("Tiled map", (".tmx", ".tmj"), ({"tilewidth", "layers"},))
MOVING_AI = Kind("Moving AI map", (".map",))
DRAWN = Kind("drawn map", (".txt",))
KINDS = UVTT, TILED, FOUNDRY, ONE_PAGE, MOVING_AI, DRAWN, PICTURE

MAP_SUFFIXES = tuple(dict.fromkeys(suffix for kind in KINDS for suffix in kind.suffixes))
WHAT_WE_READ = "Footpad reads " + ", ".join(f"a {kind.name} ({', '.join(kind.suffixes)})" for kind in KINDS)

_OTHER_FILES = {
    rb"PK\x03\x04": "a zip archive. Unpack it first",
    rb"%PDF": "a PDF. Save its map as a picture",
    rb"(?i)\s*<(!doctype )?html": "a web page. Download the file itself, and not the page that shows it",
}


def kind_by_name(path: Path) -> Kind | None:
    """What a file's suffix says that it is. Several kinds end in .json, so that says nothing."""
    suffix = path.suffix.lower()
    return next((kind for kind in KINDS if suffix in kind.suffixes and suffix != ".json"), None)


def kind_by_keys(table: object) -> Kind | None:
    keys = set(table) if isinstance(table, dict) else set()
    return next((kind for kind in KINDS if any(signs <= keys for signs in kind.keys)), None)


def what_it_is(data: bytes, table: object, expected: Kind | None) -> str | None:
    """What a file really is, with the cure, if that is plainly not what its name says."""
    for start, other in _OTHER_FILES.items():
        if re.match(start, data):
            return other
    kind = kind_by_keys(table) or (TILED if b"<map " in data[:400] else None)
    if kind and kind is not expected:
        return f"a {kind.name}. Rename it to end in {kind.suffixes[0]}"
    if expected is not PICTURE:
        with suppress(FootpadError):
            name = peek(data, "it").format or ""
            suffix = f".{name.lower()}"
            cure = f"Rename it to end in {suffix}" if suffix in PICTURE.suffixes else "Save it as a PNG"
            return f"a {name} picture. {cure}"
    return None
