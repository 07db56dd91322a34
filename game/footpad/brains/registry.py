"""Finds brains by name. Names joined by + mix a patrol with a search."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from footpad.errors import FootpadError
from footpad.extensions.made_classes import made_class
from footpad.rules.core.validation import Key, dotted, validate
from footpad.sim.minds.brain import BRAINS, Brain, BrainSpec

DEFAULT = "route"
_IN_OWN_MODULE = ("wander", "staleness", "cyclic", "occupancy", "team", "stalker")
_MIXED: dict[tuple[type[Brain], ...], type[Brain]] = {}

BRAINS.ship(dict.fromkeys((DEFAULT, "last-known"), "footpad.brains.guard"))
BRAINS.ship({name: f"footpad.brains.{name}" for name in _IN_OWN_MODULE})


def brain_kinds() -> dict[str, type[Brain]]:
    """Every brain that can be named, plug-ins included."""
    return {name: BRAINS.find(name) for name in BRAINS.names()}


def brain_spec(name: str = DEFAULT, settings: Mapping[str, object] | None = None) -> BrainSpec:
    """Check a brain's name and settings."""
    names = [part.strip().lower() for part in name.split("+")]
    kind = _mix(tuple(dict.fromkeys(map(BRAINS.find, names))))

    def place(key: Key) -> str:
        return ", ".join(filter(None, [f"brain {name}", dotted(key)]))

    return BrainSpec("+".join(names), kind, validate(kind.Settings, settings or {}, place))


def _mix(kinds: tuple[type[Brain], ...]) -> type[Brain]:
    return _MIXED.get(kinds) or _MIXED.setdefault(kinds, _new_mix(kinds))


def _new_mix(kinds: tuple[type[Brain], ...]) -> type[Brain]:
    if len(kinds) == 1:
        return kinds[0]
    for job in ("patrol", "search"):
        rivals = [kind.name for kind in kinds if job in vars(kind)]
        if len(rivals) > 1:
            raise FootpadError(f"the brains {' and '.join(rivals)} both {job}. Join a patrol and a search.")

    def reduce(settings: Brain.Settings) -> tuple[Any, ...]:
        return _blank_settings, (kinds,), settings.__getstate__()

    bases = _most_derived([kind.Settings for kind in kinds])
    settings = type("Settings", bases, {"__module__": __name__, "__reduce__": reduce})
    mixed: type[Brain] = made_class(
        partial(_mix, kinds), "Mixed", _most_derived(list[type](kinds)), Settings=settings
    )
    return mixed


def _blank_settings(kinds: tuple[type[Brain], ...]) -> Brain.Settings:
    """For pickle, which cannot find a mix's own `Settings` class by name."""
    return object.__new__(_mix(kinds).Settings)


def _most_derived(classes: list[type]) -> tuple[type, ...]:
    """Python refuses a base that is listed before its own subclass."""
    return tuple(sorted(dict.fromkeys(classes), key=lambda cls: -len(cls.__mro__)))
