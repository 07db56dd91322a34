"""The options and output that several commands share."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from footpad.errors import FootpadError
from footpad.formats.files.inputs import check_outputs
from footpad.formats.options.overrides import GridChoice, Overrides

if TYPE_CHECKING:
    from rich.console import Console

LevelArgument = Annotated[
    str, Argument(metavar="LEVEL", help="A shipped level's name, or a level or map file.")
]
RulesOption = Annotated[str | None, Option("--rules", help="A shipped ruleset's name, or a ruleset file.")]
StealthOption = Annotated[str | None, Option("--stealth", help="The stealth resolver.")]
TakedownOption = Annotated[str | None, Option("--takedown", help="The takedown resolver.")]
SetOption = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a creature's key or a parameter.")
]
PluginOption = Annotated[
    list[Path] | None, Option("--plugin", metavar="FILE", help="Run a Python file of resolvers or brains.")
]
BrainOption = Annotated[str | None, Option("--brain", help="Every sentry's brain, such as staleness+team.")]
WallsOption = Annotated[
    list[str] | None, Option("--walls", metavar="LAYER", help="A layer of a Tiled map whose tiles are walls.")
]
CellsOption = Annotated[
    str | None, Option("--cells", metavar="30x20", help="How many cells a plain picture is, across and down.")
]
PixelsOption = Annotated[
    float | None, Option("--pixels-per-cell", metavar="N", help="How wide a plain picture's cells are.")
]
OffsetOption = Annotated[
    str | None, Option("--offset", metavar="X,Y", help="A pixel of a plain picture where grid lines cross.")
]
SeedOption = Annotated[int, Option("--seed", help="The seed of the dice.")]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON object.")]


def overrides(
    rules: str | None = None,
    stealth: str | None = None,
    takedown: str | None = None,
    settings: list[str] | None = None,
    plugins: list[Path] | None = None,
    brain: str | None = None,
    walls: list[str] | None = None,
) -> Overrides:
    """Load the plug-ins, and gather the other shared options."""
    from footpad.extensions.loader import load_plugin

    for file in plugins or ():
        load_plugin(file)
    return Overrides(rules, stealth, takedown, tuple(settings or ()), brain, tuple(walls or ()))


def grid_choice(cells: str | None, pixels: float | None, offset: str | None) -> GridChoice:
    """Read `--cells`, `--pixels-per-cell` and `--offset`."""
    counts = re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", cells or "")
    if cells is not None and not counts:
        raise FootpadError(f"--cells {cells}: give the cells across and down, such as 30x20.")
    corner = re.fullmatch(r"\s*(-?\d+\.?\d*)\s*[,xX]\s*(-?\d+\.?\d*)\s*", offset or "")
    if offset is not None and not corner:
        raise FootpadError(f"--offset {offset}: give the pixels across and down, such as 12,30.")
    return GridChoice(
        (int(counts[1]), int(counts[2])) if counts else None,
        pixels,
        (float(corner[1]), float(corner[2])) if corner else None,
    )


def check_png(path: Path | None) -> None:
    """Refuse, before the work starts, a picture that could not be saved after it."""
    check_outputs(path)
    if path and path.suffix.lower() != ".png":
        raise FootpadError(f"{path}: the picture is a PNG, so its name must end in .png.")


def print_json(value: object) -> None:
    """Print the one object that `--json` promises."""
    print(json.dumps(value))


def console(*, stderr: bool = False) -> "Console":
    """A terminal on which brackets and colons in users' text are not markup."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)
