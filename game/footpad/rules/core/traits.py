"""The words that may stand in `traits`: the engine's own, each family's, and those that plug-ins declare."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated

from pydantic import AfterValidator, StrictStr

from footpad.errors import unknown
from footpad.extensions.loader import load_entry_points
from footpad.rules.core.family import shipped_families

CREATURE_TRAITS = {
    "darkvision": "Sees darkness as dim light, and dim light as bright.",
    "blindsight": "Senses all round, whatever the light or smoke.",
} | {name: meaning for family in shipped_families() for name, meaning in family.traits.items()}
WEAPON_TRAITS = {
    "ranged": "Is shot or thrown.",
    "thrown": "Is used in the hand on an adjacent target, and thrown at any other.",
    "power": "Is a spell or a super-power.",
} | {name: meaning for family in shipped_families() for name, meaning in family.weapon_traits.items()}

_any_allowed = ContextVar("any trait allowed", default=False)


@contextmanager
def any_trait_allowed() -> Iterator[None]:
    """For reading a replay whose traits come from a plug-in that is not here."""
    token = _any_allowed.set(True)
    try:
        yield
    finally:
        _any_allowed.reset(token)


def _known(word: str, traits: Mapping[str, str]) -> str:
    name = word.strip().lower()
    if name not in traits and not _any_allowed.get():
        load_entry_points()
        if name not in traits:
            raise ValueError(unknown("trait", name, traits))
    return name


Trait = Annotated[StrictStr, AfterValidator(lambda word: _known(word, CREATURE_TRAITS))]
WeaponTrait = Annotated[StrictStr, AfterValidator(lambda word: _known(word, WEAPON_TRAITS))]
