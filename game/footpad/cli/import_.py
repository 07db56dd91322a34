"""`footpad import`: another program's map or monsters, as files of our own."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from footpad.cli import common
from footpad.cli.common import JsonOption, PluginOption, WallsOption, overrides, print_json
from footpad.errors import FootpadError
from footpad.text import printable


def command(
    file: Annotated[Path, Argument(metavar="FILE", help="A map, a picture of one, or monsters in JSON.")],
    output: Annotated[
        Path, Option("--output", "-o", help="The .toml file to write, or a folder for several monsters.")
    ],
    walls: WallsOption = None,
    cells: common.CellsOption = None,
    pixels: common.PixelsOption = None,
    offset: common.OffsetOption = None,
    force: Annotated[bool, Option("--force", help="Replace the .toml file if it is already there.")] = False,
    plugins: PluginOption = None,
    as_json: JsonOption = False,
) -> None:
    """Convert a map to a level that you can edit, or monsters to creatures."""
    from footpad.cli.monsters_or_map import names_monsters
    from footpad.formats.creature.conversion import import_monsters
    from footpad.formats.importers.by_suffix import import_map
    from footpad.formats.level.conversion import check_replaceable, convert_map

    wall_layers = overrides(plugins=plugins, walls=walls).walls
    is_toml = output.suffix.lower() == ".toml"
    if names_monsters(str(file)):
        if is_toml and not force:
            check_replaceable(output, "")
        notes = lines = import_monsters(file, output)
    elif is_toml:
        notes = convert_map(file, output, wall_layers, common.grid_choice(cells, pixels, offset), force=force)
        lines = [f"The level is in {output}.", *notes]
    else:
        if file.suffix.lower() == ".json":
            import_map(file)  # It may be monsters meant for a folder, and damaged, which matters more.
        raise FootpadError(f"-o {output}: a level's file name must end in .toml.")
    if as_json:
        print_json({"file": str(output), "notes": notes})
    else:
        print(printable("\n".join(lines)))
