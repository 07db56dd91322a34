"""`footpad export`: a level for a virtual tabletop, or for a real one."""

from pathlib import Path
from typing import Annotated

from typer import Option

from footpad.cli import common
from footpad.text import printable


def command(
    level: common.LevelArgument,
    output: Annotated[
        Path, Option("--output", "-o", help="A .pdf, a Foundry scene (.json), or a .dd2vtt or .uvtt map.")
    ],
    force: Annotated[bool, Option("--force", help="Replace a file that Footpad did not write.")] = False,
    rules: common.RulesOption = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugin: common.PluginOption = None,
    brain: common.BrainOption = None,
    walls: common.WallsOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Write a level as pages to print, a Foundry VTT scene or a Universal VTT map."""
    from footpad.formats.level.levels import load_level
    from footpad.ui.sharing.export import export

    overrides = common.overrides(rules, stealth, takedown, settings, plugin, brain, walls)
    loaded = load_level(level, overrides, playable=False)
    notes = [*export(loaded, output, force=force), *loaded.notes]
    if as_json:
        common.print_json({"file": str(output), "notes": notes})
    else:
        print(printable("\n".join([f"{loaded.name} is in {output}.", *notes])))
