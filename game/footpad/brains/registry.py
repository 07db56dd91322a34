"""Finds brains by name. Names joined by + mix a patrol with a search."""

from collections.abc import Mapping
from importlib import import_module

from pydantic import ValidationError

from footpad.errors import FootpadError, unknown
from footpad.extensions.loader import load_entry_points
from footpad.sim.minds.brain import REGISTERED, Brain, BrainSpec

DEFAULT = "route"
_SHIPPED = ("guard", "wander", "staleness", "cyclic", "occupancy", "team", "stalker")


_MIXED: dict[tuple[type[Brain], ...], type[Brain]] = {}


def brain_kinds() -> dict[str, type[Brain]]:
    """Every brain that can be named, plug-ins included."""
    for module in _SHIPPED:
        import_module(f"footpad.brains.{module}")
    load_entry_points()
    return dict(REGISTERED)


def brain_spec(name: str = DEFAULT, settings: Mapping[str, object] | None = None) -> BrainSpec:
    """Check a brain's name and settings."""
    names = [part.strip().lower() for part in name.split("+")]
    kinds = tuple(dict.fromkeys(map(_find, names)))
    kind = _MIXED.get(kinds) or _MIXED.setdefault(kinds, _mix(kinds))
    try:
        return BrainSpec("+".join(names), kind, kind.Settings.model_validate(settings or {}))
    except ValidationError as error:
        fault = error.errors()[0]
        key = str(fault["loc"][0])
        if fault["type"] == "extra_forbidden":
            raise FootpadError(
                f"brain {name}: {unknown('setting', key, kind.Settings.model_fields)}"
            ) from None
        raise FootpadError(f"brain {name}: {key}: {fault['msg']}") from None


def _find(name: str) -> type[Brain]:
    import_module(f"footpad.brains.{name if name in _SHIPPED else 'guard'}")
    if name not in REGISTERED and name not in brain_kinds():
        raise FootpadError(unknown("brain", name, REGISTERED))
    return REGISTERED[name]


def _mix(kinds: tuple[type[Brain], ...]) -> type[Brain]:
    if len(kinds) == 1:
        return kinds[0]
    for job in ("patrol", "search"):
        rivals = [kind.name for kind in kinds if job in vars(kind)]
        if len(rivals) > 1:
            raise FootpadError(f"the brains {' and '.join(rivals)} both {job}. Join a patrol and a search.")
    settings = type("Settings", _most_derived([kind.Settings for kind in kinds]), {"__module__": __name__})
    return type("Mixed", _most_derived(list[type](kinds)), {"Settings": settings})


def _most_derived(classes: list[type]) -> tuple[type, ...]:
    """Python refuses a base that is listed before its own subclass."""
    return tuple(sorted(dict.fromkeys(classes), key=lambda cls: -len(cls.__mro__)))
