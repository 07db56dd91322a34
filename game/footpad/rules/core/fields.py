"""Kinds of value that creatures and parameters share."""

from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from footpad.dice.expression import Expression, parse
from footpad.errors import FootpadError

MOST = 1_000_000

Number = Annotated[int, Field(strict=True, ge=-MOST, le=MOST)]
Count = Annotated[int, Field(strict=True, ge=0, le=MOST)]
Positive = Annotated[int, Field(strict=True, ge=1, le=MOST)]
Name = Annotated[str, Field(min_length=1, max_length=200)]


def _dice(value: object) -> Expression:
    if isinstance(value, Expression):
        return value
    try:
        return parse(str(value))
    except FootpadError as error:
        raise ValueError(str(error)) from None


def _words(value: object) -> object:
    """Take `helmet, elite` for a list too, which is what a shell leaves of `["helmet", "elite"]`."""
    if isinstance(value, str):
        return value.lower().strip("[] ").replace(",", " ").split()
    return value


DiceField = Annotated[Expression, PlainValidator(_dice), PlainSerializer(str, return_type=str)]
"""Dice, written as text."""
READ_WORDS = BeforeValidator(_words)
WRITE_WORDS = PlainSerializer(lambda words: sorted(words), return_type=list[str])
