"""What the names, classes and properties in a Tiled map are taken to mean."""

import re
from collections.abc import Mapping
from typing import Any

TERRAIN = {"wall": "#", "door": "+", "window": "=", "cover": "c", "foliage": "*", "noisy": "~", "soft": ","}
MARKS = {"start": "@", "exit": ">", "loot": "$"}

_SYNONYMS = {
    "wall": "collision collide collider collidable solid obstacle blocked blocking impassable",
    "cover": "crate",
    "foliage": "bush bushes",
    "soft": "carpet",
    "sentry": "sentries guard enemy enemies",
    "route": "patrol",
    "lamp": "light torch torches lantern",
    "start": "player",
    "exit": "goal",
    "loot": "treasure",
}
_MEANINGS = {word: word for word in (*TERRAIN, *_SYNONYMS)} | {
    word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()
}
_FILLER = {"layer", "tile", "tiles", "object", "objects", "floor", "point", "spawn"}


def of_name(name: str) -> str | None:
    """What a name means, by its last word: "Stone Walls 2" are walls, and "Wall shadows" are not."""
    words = [word.lower() for word in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
    last = next((word for word in reversed(words) if word not in _FILLER), "")
    return _MEANINGS.get(last) or _MEANINGS.get(last.removesuffix("s"))


def meaning(properties: Mapping[str, Any], *names: str) -> str | None:
    """What a layer or object is, from its properties or else from the first name that means anything."""
    switched_on = [key for key, value in properties.items() if str(value).lower() in ("true", "1", "1.0")]
    barred = any(str(properties.get(key)).lower() == "false" for key in ("walkable", "passable"))
    flags = [found for found in map(of_name, switched_on) if found in TERRAIN] + ["wall"] * barred
    named = [found for found in map(of_name, (str(properties.get("terrain", "")), *names)) if found]
    # A door that also collides is a door.
    return min([*named[:1], *flags], key=lambda found: found == "wall", default=None)
