"""What the command line changes about a level or ruleset as it is loaded."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from footpad.rules.core.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class Overrides:
    """`--rules`, `--stealth`, `--takedown`, each `--set KEY=VALUE`, `--brain` and `--walls`, as typed."""

    rules: str | None = None
    stealth: str | None = None
    takedown: str | None = None
    settings: tuple[str, ...] = ()
    brain: str | None = None
    walls: tuple[str, ...] = ()
    ruleset: "Ruleset | None" = None
    """Rules that are loaded already, in place of `rules`."""
