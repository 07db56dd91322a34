"""Footpad: a grid stealth sandbox with exact odds. The names in `__all__` are its public Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

from footpad.errors import FootpadError

if TYPE_CHECKING:
    from footpad.api.games import Game
    from footpad.api.levels import Level, Rules, generate_level, load_level, load_rules
    from footpad.api.questions import assess, odds, playtest, solve
    from footpad.api.results import Assessment, Odds, Playtest, Solution

__all__ = [
    "Assessment",
    "FootpadError",
    "Game",
    "Level",
    "Odds",
    "Playtest",
    "Rules",
    "Solution",
    "assess",
    "generate_level",
    "load_level",
    "load_rules",
    "odds",
    "playtest",
    "solve",
]


_HOMES = {
    "games": ("Game",),
    "levels": ("Level", "Rules", "generate_level", "load_level", "load_rules"),
    "questions": ("assess", "odds", "playtest", "solve"),
    "results": ("Assessment", "Odds", "Playtest", "Solution"),
}


def __getattr__(name: str) -> object:
    """Load the API on first use, so that a command pays only for what it needs."""
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"footpad.api.{home}"), name)
    raise AttributeError(f"module 'footpad' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
