"""Writes a level out in the format that a file's name asks for."""

import json
from os.path import isfile
from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.exporters.foundry import as_scene, foundry_losses
from footpad.formats.exporters.uvtt import as_uvtt, uvtt_losses
from footpad.formats.files.disk import read_bytes, save_atomically
from footpad.formats.files.inputs import check_outputs, tracking_inputs
from footpad.formats.files.pictures import as_webp
from footpad.formats.level.conversion import save_with_picture, unused_name
from footpad.sim.setup.level import Level
from footpad.text import printable
from footpad.ui.sharing.floor import floor_of

KINDS = {
    ".pdf": "pages to print",
    ".json": "a Foundry VTT scene",
    ".dd2vtt": "Universal VTT, with windows",
    ".uvtt": "Universal VTT, with open doors",
}
_SIGNATURES = (b'"software":"Footpad"', b"/Creator (Footpad)")


def export(level: Level, target: Path, *, force: bool = False) -> list[str]:
    """Returns notes on what could not be kept. Another program's file is replaced only by `force`."""
    suffix = target.suffix.lower()
    if suffix not in KINDS:
        kinds = ", ".join(f"{each} ({what})" for each, what in KINDS.items())
        raise FootpadError(f"{target}: the name must end in one of {kinds}.")
    floor = floor_of(level) if level.picture or suffix != ".pdf" else None
    check_outputs(target)  # The picture's file is an input by now.
    _check_ours(target, force)
    if suffix == ".pdf":
        from footpad.studies.handout.pages import handout

        content, notes = handout(level, floor[0] if floor else None)
        save_atomically(target, content)
        return list(map(printable, notes))
    assert floor
    picture = as_webp(floor[0])
    if suffix == ".json":
        notes = [_save_scene(level, target, picture), *foundry_losses(level)]
    else:
        dungeondraft = suffix == ".dd2vtt"
        save_atomically(target, _as_json(as_uvtt(level, picture, floor[1], dungeondraft=dungeondraft)))
        notes = list(uvtt_losses(level, dungeondraft=dungeondraft))
    return list(map(printable, notes))


def _check_ours(target: Path, force: bool) -> None:
    """A level's map, or the adventure that it is from, often has the very name that its export would get."""
    with tracking_inputs():  # Looking at the target does not make it an input.
        old = read_bytes(target) if isfile(target) and not force else b""  # noqa: PTH113 (never raises)
    if old and not any(signature in old for signature in _SIGNATURES):
        raise FootpadError(f"{target} was not written by Footpad. Choose another name, or use --force.")


def _save_scene(level: Level, target: Path, picture: bytes) -> str:
    beside = unused_name(target, ".webp", picture)
    save_with_picture(target, _as_json(as_scene(level, beside.name)), beside, picture)
    return f"Its background is {beside}. Copy that to the top of Foundry's Data folder."


def _as_json(table: object) -> str:
    return json.dumps(table, separators=(",", ":"))
