"""Checks a table against a pydantic model, and words the first fault for whoever typed it."""

import re
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from footpad.errors import FootpadError, unknown

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

M = TypeVar("M", bound=BaseModel)
Key = tuple[str | int, ...]
"""The way to a value, through tables and lists."""

_PLAINER = {
    "model_type": "should be a table",
    "dict_type": "should be a table",
    "tuple_type": "should be a list",
    "list_type": "should be a list",
    "frozen_set_type": "should be a list",
    "int_type": "should be a whole number",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
    "float_type": "should be a number",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    "string_type": "should be text in quotes",
}


def dotted(key: Key) -> str:
    """Such as `weapon[2].damage`, counting from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:80]}" for part in key).lstrip(".")


def validate(model: type[M], table: Mapping[str, Any], place: Callable[[Key], str] = dotted) -> M:
    """Build the model. Fixed words may be in any letter case; `place` words where a key is."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        faults = error.errors(include_url=False)
    mended = deepcopy(dict(table))
    if sum(_lower_word(mended, fault) for fault in faults if fault["type"] == "literal_error"):
        return validate(model, mended, place)
    # A misspelt key is also a missing one, and of a union's faults the deepest is the one that was meant.
    fault = max(faults, key=lambda each: (each["type"] == "extra_forbidden", len(each["loc"])))
    key, _ = _follow(table, fault["loc"])
    where = place(key)
    raise FootpadError(
        f"{where}: {_complaint(model, fault, key)}" if where else _complaint(model, fault, key)
    )


def _follow(table: Any, location: Key) -> tuple[Key, Any]:
    """The key that is really in the table, less pydantic's names for unions, and what holds it."""
    key: list[str | int] = []
    holder = None
    for part in location:
        in_list = isinstance(table, list | tuple) and isinstance(part, int) and part < len(table)
        if in_list or (isinstance(table, Mapping) and part in table):
            key.append(part)
            holder, table = table, table[part]
    return tuple(key), holder


def _lower_word(table: dict[str, Any], fault: "ErrorDetails") -> bool:
    key, holder = _follow(table, fault["loc"])
    word = holder[key[-1]] if key and not isinstance(holder, tuple) else None
    if not isinstance(word, str) or word == word.strip().lower():
        return False
    holder[key[-1]] = word.strip().lower()
    return True


def _complaint(model: type[BaseModel], fault: "ErrorDetails", key: Key) -> str:
    kind, given = fault["type"], fault["input"]
    if kind == "extra_forbidden":
        return unknown("key", str(fault["loc"][-1]), _known_keys(model, fault["loc"][:-1]))
    if kind == "missing":
        last = fault["loc"][-1]
        return f"{last!r} is missing. Add it." if isinstance(last, str) else "the list is too short."
    if kind == "literal_error" and isinstance(given, str):
        name = next((part for part in reversed(key) if isinstance(part, str)), "word")
        noun = "option" if name.endswith("options") else name
        return unknown(noun, given, re.findall(r"'([^']*)'", fault["ctx"]["expected"]))
    if kind in ("value_error", "assertion_error"):
        return str(fault["ctx"]["error"])
    shown = repr(given)
    should = _PLAINER.get(kind) or fault["msg"].removeprefix("Input ")
    return f"{should}, not {shown if len(shown) <= 60 else shown[:60] + '…'}."


def _known_keys(model: type[BaseModel], location: Key) -> list[str]:
    for part in location:
        for name, field in model.model_fields.items():
            if part in (name, field.alias):
                model = next(_models(field.annotation), model)
                break
    return [field.alias or name for name, field in model.model_fields.items()]


def _models(annotation: object) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models(argument)
    if not get_args(annotation) and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
