"""Catches a plug-in's malformed answer while the plug-in can still be named."""

from collections.abc import Hashable, Mapping
from typing import get_args

from footpad.errors import FootpadError, unknown
from footpad.rules.core import registry
from footpad.rules.core.defined import Defined
from footpad.rules.core.effects import Effect, Keeper, SetState
from footpad.rules.core.resolver import (
    Resolver,
    Result,
)


def checked(result: Result, resolver: Resolver) -> Result:
    if resolver.name in registry.SHIPPED or isinstance(resolver, Defined):
        return result
    returned = f"the plug-in {resolver.name!r} returned"
    if not isinstance(result, Result) or not isinstance(result.outcome, str):
        raise FootpadError(f"{returned} {result!r:.60}. It must return a Result, whose outcome is text.")
    if not isinstance(result.effects, tuple | list):
        raise FootpadError(f"{returned} effects that are not a tuple. For one, write (effect,).")
    for effect in result.effects:
        if not isinstance(effect, Effect):
            raise FootpadError(f"{returned} {effect!r:.60}, which is not an effect.")
        if isinstance(effect, SetState) and not isinstance(effect.state, Hashable):
            raise FootpadError(f"{returned} {effect!r:.60}. Remember a word or a number.")
        if isinstance(effect, SetState) and effect.on not in get_args(Keeper):
            raise FootpadError(f"{returned} {unknown('keeper of memory', str(effect.on), get_args(Keeper))}")
    if not isinstance(result.figures, Mapping) or not all(
        isinstance(n, int) for n in result.figures.values()
    ):
        raise FootpadError(f"{returned} figures that are not a table of whole numbers.")
    return result
