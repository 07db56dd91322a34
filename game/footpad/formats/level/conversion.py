"""Saves an imported map as a level of its own, with its picture beside it."""

from collections.abc import Sequence
from itertools import count
from os.path import exists
from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.files.disk import read_bytes, save_atomically
from footpad.formats.files.inputs import check_outputs, tracking_inputs
from footpad.formats.importers.by_suffix import import_map, is_picture
from footpad.formats.level.levels import level_from_text
from footpad.formats.options.overrides import NO_GRID, GridChoice
from footpad.text import printable


def check_replaceable(target: Path, text: str) -> None:
    """Refuse to write over a file that may hold someone's edits."""
    with tracking_inputs():  # Looking at the target does not make it an input.
        if exists(target) and read_bytes(target) not in (b"", text.encode()):  # noqa: PTH110
            raise FootpadError(f"{target} is already there. Choose another name, or replace it with --force.")


def convert_map(
    source: Path,
    target: Path,
    wall_layers: Sequence[str] = (),
    grid: GridChoice = NO_GRID,
    *,
    force: bool = False,
) -> list[str]:
    """Write the level and its picture, or else neither. Returns notes on what was left out."""
    draft = import_map(source, wall_layers, grid)
    check_outputs(target)
    is_playable = draft.has("@") and draft.has(">")
    steps = "trace its walls and " * is_picture(source) + "place a start and an exit"
    to_do = [] if is_playable else [f"To play it, {steps}: footpad edit {target}"]
    picture, data = None, b""
    if draft.picture:
        try:
            suffix, data = draft.picture.as_file()
            is_beside = is_picture(source) and source.parent.resolve() == target.parent.resolve()
            picture = source if is_beside else unused_name(target, suffix, data)
        except FootpadError as error:
            draft.notes.append(f"Left out the picture: {error}")
    text = draft.text(source.stem, picture.name if picture else None)
    level_from_text(text, name=f"{source} as a level", playable=False)
    check_outputs(target)  # The level's rules and creatures have been read too, now.
    if not force:
        check_replaceable(target, text)

    save_with_picture(target, text, picture, data)
    return [printable(note) for note in draft.notes + to_do]


def save_with_picture(target: Path, text: str | bytes, picture: Path | None, data: bytes) -> None:
    """Write both, or else neither. A picture that is there already is left as it is."""
    if picture is None or exists(picture):  # noqa: PTH110
        save_atomically(target, text)
        return
    save_atomically(picture, data)
    try:
        save_atomically(target, text)
    except FootpadError:
        picture.unlink()
        raise


def unused_name(level: Path, suffix: str, data: bytes) -> Path:
    """The level's own name, unless another picture has it."""
    names = (level.with_name(f"{level.stem}{f'-{n}' * (n > 1)}{suffix}") for n in count(1))
    return next(name for name in names if not exists(name) or (name.is_file() and read_bytes(name) == data))  # noqa: PTH110
