"""A level that is being edited: its history, and the file that it belongs to."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from footpad.editing.cast_edits import cast_number, roles
from footpad.editing.level_edits import blank
from footpad.editing.level_source import Source
from footpad.errors import FootpadError
from footpad.formats.files.disk import read_bytes, read_text, stamp_of
from footpad.formats.files.paths import path_at, path_from
from footpad.formats.files.shipped import shipped_files
from footpad.formats.importers.by_suffix import holds_picture, import_map, is_importable, is_picture
from footpad.formats.importers.kinds import MAP_SUFFIXES
from footpad.formats.level.conversion import save_with_picture, unused_name
from footpad.formats.level.levels import shipped_levels
from footpad.formats.options.overrides import NO_OVERRIDES, Overrides
from footpad.rules.core.validation import Key
from footpad.text import printable

UNDO_STEPS = 300
_BOM = "\ufeff".encode()


class Document:
    """A level's source, with undo, redo and saving. With no path it starts as a blank map.

    If a level file cannot be read, the document still opens: `loaded` is False and `trouble` says why.
    """

    def __init__(self, path: Path | None = None, overrides: Overrides = NO_OVERRIDES) -> None:
        self.path, self.overrides = path and path.absolute(), overrides
        self.source = self._saved = blank()
        self.notes: tuple[str, ...] = ()
        """What an import left out."""
        self.trouble = ""
        """Why the file, as it now stands, cannot be read."""
        self.loaded = True
        """False until a broken file has been mended."""
        self._undo: deque[Source] = deque(maxlen=UNDO_STEPS)
        self._redo: list[Source] = []
        self._bytes = b""
        self._stamp: object = None
        if self.path and (self.path.suffix.lower() != ".toml" or stamp_of(self.path)):
            self.loaded = False
            self.reload()
            if self.trouble and (is_importable(self.path) or self._stamp is None):
                raise FootpadError(self.trouble)
            if self.trouble and self.path.suffix.lower() != ".toml":
                kinds = f"A level ends in .toml, and a map in {', '.join(MAP_SUFFIXES)}."
                raise FootpadError(f"{self.path}: this is not a level or a map. {kinds}")

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path.cwd()

    @property
    def save_folder(self) -> Path:
        """Where to suggest a new file: beside the level or its map, unless it came with Footpad."""
        return self.folder if self.has_own_file or (self.path and is_importable(self.path)) else Path.cwd()

    @property
    def name(self) -> str:
        return self.source.table.name or (printable(self.path.stem) if self.path else "Untitled")

    @property
    def dirty(self) -> bool:
        return self.source != self._saved

    @property
    def has_own_file(self) -> bool:
        """Whether it can be saved in place. An imported map or a shipped level cannot."""
        return self.path is not None and _why_not_writable(self.path) is None

    @property
    def has_suggested_grid(self) -> bool:
        """Whether it is a plain picture, with a grid that nobody has chosen yet."""
        return self.path is not None and is_picture(self.path) and not self.overrides.grid.is_given

    @property
    def changed_on_disk(self) -> bool:
        return stamp_of(self.path) not in (None, self._stamp)

    def apply(self, source: Source, since: Source | None = None) -> None:
        """Make this the current source, as a step that can be undone.

        Calls that pass the same `since`, as the steps of one drag do, are undone together.
        """
        if source == self.source:
            return
        source.drawn  # noqa: B018 (raises if the edit is not sound)
        if not (self._undo and self._undo[-1] is since):
            self._undo.append(self.source)
        elif source == since:  # The drag came to nothing, and leaves no step.
            source = self._undo.pop()
        self.source, self._redo = source, []

    def undo(self) -> None:
        if self._undo:
            self._redo.append(self.source)
            self.source = self._undo.pop()

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.source)
            self.source = self._redo.pop()

    def reload(self) -> None:
        """Read the file again, as an edit that can be undone. If it is broken, only `trouble` changes."""
        assert self.path
        self._stamp, data = stamp_of(self.path), b""
        try:
            if is_importable(self.path):
                draft = import_map(
                    self.path, self.overrides.walls, replace(self.overrides.grid, may_guess=True)
                )
                if self.has_suggested_grid:
                    draft.notes.clear()  # They tell of a grid that is about to be moved.
                text, self.notes = (
                    draft.text(self.path.stem, self.path.name),
                    tuple(map(printable, draft.notes)),
                )
            else:
                data, text = read_bytes(self.path), read_text(self.path)
            source = Source.parse(text, str(self.path))
        except FootpadError as error:
            self.trouble = str(error)
            return
        if self.loaded:
            self.apply(source)
        self.source = self._saved = source
        self._bytes, self.trouble, self.loaded = data, "", True

    def content(self, source: Source | None = None) -> bytes:
        """What saving would write, with the line ends and byte-order mark that the file had."""
        source = source or self.source
        if source == self._saved and self._bytes:
            return self._bytes
        text = source.text.replace("\n", "\r\n") if b"\r\n" in self._bytes else source.text
        return _BOM * self._bytes.startswith(_BOM) + text.encode()

    def save(self, target: Path | None = None) -> None:
        """Write the level, and a copy of its picture if one is needed. It writes both or neither."""
        target = target.absolute() if target else self.path
        assert target and self.loaded
        if reason := _why_not_writable(target):
            raise FootpadError(f"{target}: {reason}")
        picture, data = self._picture_for(target)
        relocate = self._relocation(target.parent, picture)
        source = relocate(self.source)
        save_with_picture(target, content := self.content(source), picture, data)
        self._undo, self._redo = deque(map(relocate, self._undo), UNDO_STEPS), list(map(relocate, self._redo))
        self.source = self._saved = source
        self.path, self._bytes, self._stamp, self.trouble = target, content, stamp_of(target), ""

    def _picture_for(self, target: Path) -> tuple[Path | None, bytes]:
        """The path and bytes of the picture to write beside `target`.

        The path is None if no copy is needed, or if the picture cannot be read.
        """
        name = self.source.table.picture
        if not name or target == self.path:
            return None, b""
        path = path_at(self.folder, name)
        try:
            if holds_picture(path) and (picture := import_map(path).picture):
                suffix, data = picture.as_file()
            elif target.parent != self.folder:
                suffix, data = path.suffix, read_bytes(path)
            else:
                return None, b""
        except FootpadError:
            return None, b""
        return unused_name(target, suffix, data), data

    def _relocation(self, folder: Path, picture: Path | None) -> Callable[[Source], Source]:
        """A function that rewrites the paths in a source, for a level that moves to this folder."""
        old_folder, old_picture = self.folder, self.source.table.picture

        def relocate(source: Source) -> Source:
            for key, name in list(_paths_in(source)) if picture or folder != old_folder else ():
                if picture and key == ("picture",) and name == old_picture:
                    source = source.set(key, picture.name)
                elif folder != old_folder:
                    source = source.set(key, path_from(folder, path_at(old_folder.resolve(), name)))
            return source

        return relocate


def _why_not_writable(path: Path) -> str | None:
    real = Path(os.path.realpath(path))
    if path.suffix.lower() != ".toml" or is_importable(real):
        return "a level's file must end in .toml."
    if real in [file.resolve() for file in shipped_levels().values()]:
        return "this level comes with Footpad. Save it under another name."
    return None


def _paths_in(source: Source) -> Iterator[tuple[Key, str]]:
    table = source.table
    rules: Key = ("rules",) if isinstance(table.rules, str) else ("rules", "extends")
    named: list[tuple[Key, object, str]] = [
        (("picture",), table.picture, ""),
        (rules, table.rules if isinstance(table.rules, str) else table.rules.get("extends"), "ruleset"),
        *((("cast", n, "token"), each.creature.get("token"), "") for n, each in enumerate(table.cast)),
    ]
    for key, creature in roles(source).items():
        if not isinstance(creature, str):
            named.append(((*key, "token"), creature.get("token"), ""))
        elif cast_number(source, creature) is None:
            named.append((key, creature, "creature"))
    for key, name, kind in named:
        if isinstance(name, str) and not (kind and name.strip().lower() in shipped_files(kind)):
            yield key, name
