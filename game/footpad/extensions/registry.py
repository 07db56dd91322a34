"""Finds a resolver, brain or bot by its name, whether it is shipped or comes from a plug-in."""

from collections.abc import Collection, Iterable, Mapping
from importlib import import_module
from typing import Generic, TypeVar

from footpad.errors import FootpadError, unknown
from footpad.extensions.loader import guarded, load_entry_points

T = TypeVar("T")


class Registry(Generic[T]):
    """The classes of one kind, by name in any letter case. Plug-ins may not use the `reserved` names."""

    def __init__(self, kind: str, reserved: Collection[str] = ()) -> None:
        self._kind, self._reserved = kind, reserved
        self._shipped: dict[str, str] = {}
        self.classes: dict[str, type[T]] = {}
        """Those that are loaded so far."""

    def ship(self, modules: Mapping[str, str]) -> None:
        """Say which module defines each shipped name. It is imported when the name is first asked for."""
        self._shipped |= modules

    def add(self, name: object, found: type[T]) -> type[T]:
        """File a class. It replaces one of the same name, as when a notebook's cell is run again."""
        if not isinstance(name, str):
            raise FootpadError(f"{name!r:.60} cannot name a {self._kind}. Give a name in quotes.")
        key = name.lower()
        if key in self._reserved and is_plugin(found):
            raise taken(name, found)
        # A shipped class may be imported after the plug-in that stands in for it.
        if key not in self.classes or found.__module__ != self._shipped.get(key):
            self.classes[key] = found
        return found

    def get(self, name: str) -> type[T] | None:
        """The class with this name, if any. The slow search for installed plug-ins comes last."""
        key = name.strip().lower()
        if key not in self.classes:
            if key in self._shipped:
                import_module(self._shipped[key])
            else:
                load_entry_points()
        return self.classes.get(key)

    def find(self, name: str) -> type[T]:
        """The class with this name, or an error that offers the nearest."""
        found = self.get(name)
        if found is None:
            raise FootpadError(unknown(self._kind, name, self.names()))
        return found

    def names(self) -> tuple[str, ...]:
        """Every name, shipped ones first."""
        load_entry_points()
        return tuple(dict.fromkeys([*self._shipped, *self.classes]))


def is_plugin(kind: type) -> bool:
    return not kind.__module__.startswith("footpad.")


def taken(name: str, kind: type) -> FootpadError:
    """The complaint about a name that is in use."""
    return FootpadError(f"the name {name!r} is taken. Give {kind.__name__} another.")


def guard_methods(
    kind: type, name: str, methods: Iterable[str], passing: tuple[type[Exception], ...] = ()
) -> None:
    """Make what a plug-in's own methods raise, bar `passing`, name the plug-in, its file and the line."""
    for method in methods if is_plugin(kind) else ():
        if method in vars(kind):
            setattr(kind, method, guarded(vars(kind)[method], name, passing))
