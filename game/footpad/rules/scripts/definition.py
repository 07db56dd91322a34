"""The keys of `[define.NAME]`."""

import keyword
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictStr, model_validator

from footpad.rules.core.fields import MOST, READ_WORDS, Number
from footpad.rules.core.parameters import Parameters
from footpad.rules.core.resolver import ActionKind, Aim
from footpad.rules.core.situation import Trigger
from footpad.text import printable

_MOST_KEYS = 50


def _identifier(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise ValueError(f"a script could not name {name[:40]!r}. Use letters, digits and _, with no hyphen.")
    if keyword.iskeyword(name) or name in ("true", "false", "none"):
        raise ValueError(f"{name!r} means something else in a script. Choose another name.")
    return name


def checked_name(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name):
        raise ValueError(f"{name[:40]!r} cannot be a name. Use letters, digits and hyphens, with no spaces.")
    return name


def _scalar(value: object) -> object:
    if isinstance(value, int) and abs(value) > MOST:
        raise ValueError(f"is past the limit of {MOST:,}.")
    if not isinstance(value, int | str):
        raise ValueError(f"should be a whole number, true, false or a word in quotes, not {value!r:.40}.")
    return value


def _long_form(value: object) -> object:
    return value if isinstance(value, dict) else {"value": _scalar(value)}


def _formula(value: object) -> object:
    return str(value) if isinstance(value, int) else value


def _with_meanings(value: object) -> object:
    return dict.fromkeys((str(each).lower() for each in value), "") if isinstance(value, list) else value


Identifier = Annotated[str, AfterValidator(_identifier)]
Name = Annotated[str, AfterValidator(checked_name)]
Text = Annotated[
    StrictStr, Field(max_length=500), AfterValidator(lambda text: " ".join(printable(text).split()))
]
Word = Annotated[Text, AfterValidator(str.lower)]
Scalar = Annotated[Any, BeforeValidator(_scalar)]
Formula = Annotated[StrictStr, BeforeValidator(_formula)]
Traits = Annotated[dict[Name, Text], BeforeValidator(_with_meanings), Field(max_length=_MOST_KEYS)]


class ParameterTable(Parameters):
    value: Scalar
    about: Text = ""
    origin: Literal["published", "ruling"] | None = None
    least: Number = -MOST
    most: Number = MOST
    options: Annotated[tuple[Word, ...], Field(max_length=_MOST_KEYS)] = ()

    @model_validator(mode="after")
    def _value_is_allowed(self) -> Self:
        if self.options and str(self.value).lower() not in self.options:
            raise ValueError(f"{self.value!r:.40} is not among its options.")
        if isinstance(self.value, int) and not self.least <= self.value <= self.most:
            raise ValueError(f"{self.value} is not from {self.least} to {self.most}.")
        return self


class StatTable(Parameters):
    value: Scalar
    """For a creature that has none: a number, or a formula in `creature`."""
    about: Text = ""


class MemoryTable(Parameters):
    value: Scalar
    label: Text | None = None
    """What the window calls it."""
    of: Number | Word | None = None
    """Draws it as a clock of this size: a number, or a parameter's name."""
    show: bool = True


_Kept = Annotated[dict[Identifier, Annotated[MemoryTable, BeforeValidator(_long_form)]], Field(max_length=20)]


class MemoryTables(Parameters):
    level: _Kept = Field(default_factory=dict)
    attacker: _Kept = Field(default_factory=dict)
    target: _Kept = Field(default_factory=dict)
    pair: _Kept = Field(default_factory=dict)


class ActionTable(Parameters):
    about: Text = ""
    kind: ActionKind = "takedown"
    aim: Aim = "creature"
    good: Annotated[tuple[Word, ...], READ_WORDS] = ()
    armed: bool = True
    reach: Formula | None = None
    needs_check: Formula | None = None
    refuse: StrictStr | None = None
    resolve: StrictStr


class Definition(Parameters):
    about: Text = ""
    parameters: dict[Identifier, Annotated[ParameterTable, BeforeValidator(_long_form)]] = Field(
        default_factory=dict, max_length=_MOST_KEYS
    )
    stats: dict[Identifier, Annotated[StatTable, BeforeValidator(_long_form)]] = Field(
        default_factory=dict, max_length=_MOST_KEYS
    )
    memory: MemoryTables = Field(default_factory=MemoryTables)
    traits: Traits = Field(default_factory=dict)
    weapon_traits: Traits = Field(default_factory=dict)
    triggers: Annotated[tuple[Trigger, ...], READ_WORDS] = ("glimpse", "approach")
    approach_radius: Annotated[int, Field(strict=True, ge=0, le=20)] = 2
    sneak: StrictStr | None = None
    each_round: StrictStr | None = None
    given_away: StrictStr | None = None
    hit_points: Formula | None = None
    actions: dict[Name, ActionTable] = Field(default_factory=dict, max_length=20)

    @model_validator(mode="after")
    def _fills_a_slot(self) -> Self:
        if self.sneak is None and self.hit_points is None:
            raise ValueError(
                "add a 'sneak' script for a stealth resolver, or 'hit_points' for a takedown one. "
                "If it has one, spell its name alike in each [define.NAME] heading."
            )
        return self
