"""Tables of parameters, each marked as a published value or as our ruling."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.fields import FieldInfo

T = TypeVar("T")


class Parameters(BaseModel):
    """A frozen table of settings that refuses keys it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _no_truth_for_a_number(cls, table: Any) -> Any:
        # Pydantic would take `die = true` for 1.
        for key, value in table.items() if isinstance(table, dict) else ():
            if (
                type(value) is bool
                and key in cls.model_fields
                and cls.model_fields[key].annotation in (int, float)
            ):
                raise ValueError(f"{key} should be a number, not {str(value).lower()}.")
        return table


def parameter_fields(kind: type[Parameters]) -> dict[str, FieldInfo]:
    """Each parameter, by the name that files use for it."""
    return {field.alias or name: field for name, field in kind.model_fields.items()}


def published(default: T, meaning: str, *, least: int | None = None, most: int | None = None) -> T:
    """A parameter whose default is the source's own."""
    return _parameter(default, meaning, "published", least, most)


def ruling(default: T, meaning: str, *, least: int | None = None, most: int | None = None) -> T:
    """A parameter whose default is our choice, where the source is silent or unclear."""
    return _parameter(default, meaning, "ruling", least, most)


def _parameter(default: T, meaning: str, origin: str, least: int | None, most: int | None) -> T:
    return Field(default, description=meaning, json_schema_extra={"origin": origin}, ge=least, le=most)
