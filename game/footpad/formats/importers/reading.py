"""Reading other programs' files. The caller of an importer adds the file's name to each message."""

import json
import re
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from footpad.errors import FootpadError
from footpad.space.cells import Light

Number = Annotated[float, Field(ge=-1e9, le=1e9)]


class Imported(BaseModel):
    """A part of another program's file. Keys that we have no use for are passed over, and so are nulls."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return (
            {key: value for key, value in data.items() if value is not None} if type(data) is dict else data
        )


Model = TypeVar("Model", bound=BaseModel)


def parse_json(data: bytes, kind: str) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        cure = "It may be cut short or misnamed: export it again."
        raise FootpadError(f"not a whole {kind} ({error}). {cure}") from None


def colour_of(text: str) -> tuple[int, int, int] | None:
    """AARRGGBB, or RRGGBB."""
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", text.strip().lower())
    if not found:
        return None
    red, green, blue = bytes.fromhex(found[1])
    return red, green, blue


def light_of(brightness: float) -> Light:
    """Our nearest light to a share of full brightness."""
    return "bright" if brightness >= 2 / 3 else "dim" if brightness >= 1 / 3 else "dark"


def checked(model: type[Model], data: Any, kind: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"][:12])) or "the top level"
        problem = first["msg"].removeprefix("Value error, ")
        raise FootpadError(f"not a usable {kind}: at {place}, {problem.lower()}. Export it again.") from None
