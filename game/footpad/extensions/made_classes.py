"""Classes that are made while the program runs, such as a mixed brain, and can still be pickled."""

import copyreg
from abc import ABCMeta
from collections.abc import Callable
from typing import Any


class MadeClass(ABCMeta):
    """Pickle cannot find such a class by its name, so it stores the call that makes it again."""

    _recipe: Callable[[], Any]


def made_class(recipe: Callable[[], type], label: str, bases: tuple[type, ...], **attributes: object) -> Any:
    """A class that `recipe` would also give. A `name` among its attributes does not register it."""
    kind = MadeClass(label, bases, {"__module__": bases[0].__module__})
    for key, value in {**attributes, "_recipe": staticmethod(recipe)}.items():
        setattr(kind, key, value)
    return kind


copyreg.pickle(MadeClass, lambda kind: (kind._recipe, ()))
