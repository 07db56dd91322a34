"""A dialog for choosing a file: by clicking through folders, by typing, or from the recent ones."""

import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from os.path import expanduser, isdir, normpath
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from footpad.errors import FootpadError
from footpad.ui.dialogs.dialog import Question
from footpad.ui.dialogs.text_dialog import typed_path
from footpad.ui.kit import theme
from footpad.ui.kit.line_edit import LineEdit
from footpad.ui.kit.widgets import SMALL, Command, Scroll, Ui
from footpad.ui.shell.shell import Shell

_ROW = 26
_USUAL_FOLDERS = "Desktop", "Documents", "Downloads", "Pictures"


class _Entry(NamedTuple):
    name: str
    is_folder: bool


class FileBrowser(Question):
    """Passes the chosen path to `accept`. If that raises FootpadError, the dialog shows it and stays open.

    With a `name` to suggest it is for saving, and a click on a file only takes that file's name.
    """

    width = 760

    def __init__(
        self,
        app: Shell,
        title: str,
        text: str,
        folder: Path,
        suffixes: Collection[str],
        accept: Callable[[Path], object],
        *,
        name: str = "",
        recent: Sequence[Path] = (),
    ) -> None:
        super().__init__(app, title, text, "Save" if name else "Open", self._submit)
        self.folder = folder
        self._suffixes, self._accept, self._recent, self._saving = suffixes, accept, recent, bool(name)
        self._field, self._list_scroll, self._side_scroll = LineEdit(name), Scroll(), Scroll()
        self._entries: list[_Entry] = []
        self._outlined: int | None = None
        self._list_area = Rect(0, 0, 0, 0)
        home = Path(expanduser("~"))  # noqa: PTH111 (never raises, unlike Path.home)
        places = {"Home": home, **{each: home / each for each in _USUAL_FOLDERS}, "Started in": Path.cwd()}
        self._places = {label: path for label, path in places.items() if isdir(path)}  # noqa: PTH112
        self._enter(folder)

    def commands(self) -> Mapping[str, Command]:
        arrows = {"scroll-n": partial(self._move, -1), "scroll-s": partial(self._move, 1)}
        return {**super().commands(), **arrows}

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._choose(Path(event.file))
        return event.type == pygame.DROPFILE

    def handle(self, event: pygame.Event) -> None:
        before = self._field.text
        self._field.take(event)
        if self._field.text != before:
            self._outlined, self.trouble = None, ""

    @property
    def _shown(self) -> list[_Entry]:
        """Typing part of a name narrows the list."""
        part = "" if self._saving else self._field.text.strip().casefold()
        return [entry for entry in self._entries if part in entry.name.casefold()]

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                entries = [_Entry(each.name, isdir(each)) for each in found if not each.name.startswith(".")]  # noqa: PTH112
        except OSError as error:
            self.trouble = f"{folder} cannot be opened: {error.strerror}."
            return
        wanted = (
            each for each in entries if each.is_folder or Path(each.name).suffix.lower() in self._suffixes
        )
        self.folder, self._entries = Path(normpath(folder.absolute())), sorted(wanted, key=_in_order)
        self._outlined, self._list_scroll.offset, self.trouble = None, 0, ""
        if not self._saving:
            self._field = LineEdit()

    def _move(self, way: int) -> None:
        if count := len(self._shown):
            self._outlined = 0 if self._outlined is None else (self._outlined + way) % count
            area, step = self._list_area, self.app.ui.px(_ROW)
            y = area.y + self._outlined * step - self._list_scroll.offset
            self._list_scroll.reveal(area, area.move_to(y=y, height=step))

    def _submit(self) -> None:
        if self._outlined is not None:
            self._click(self._shown[self._outlined])
            return
        try:
            path = self.folder / typed_path(self._field.text)
        except FootpadError:
            self.trouble = "Give the file a name." if self._saving else "Click a file, or type its name."
            return
        if isdir(path):  # noqa: PTH112
            self._field = LineEdit()
        elif not self._saving and len(shown := self._shown) == 1 and not os.path.lexists(path):
            path = self.folder / shown[0].name
        self._choose(path)

    def _click(self, entry: _Entry) -> None:
        if self._saving and not entry.is_folder:
            self._field, self._outlined = LineEdit(entry.name), None
        else:
            self._choose(self.folder / entry.name)

    def _choose(self, path: Path) -> None:
        if isdir(path):  # noqa: PTH112
            self._enter(path)
        else:
            self._try(partial(self._accept, path))

    def body(self, ui: Ui, area: Rect) -> int:
        top, gap = super().body(ui, area) + ui.px(10), ui.px(8)
        trouble = len(ui.lines(self.trouble, area.width, 13)) * ui.line_height(13) * bool(self.trouble)
        height = max(ui.px(120), min(ui.px(340), self.app.surface.height - ui.px(290)) - trouble)
        side = Rect(area.x, top, ui.px(200), height)
        main = Rect(side.right + 2 * gap, top, area.width - side.width - 3 * gap, height)
        field = Rect(area.x, side.bottom + gap, area.width, ui.px(32))
        if ui.surface.width:  # and not merely being measured
            self._draw_places(ui, side)
            self._draw_folder(ui, main)
            self._field.draw(ui, field, "Type a name or a path")
        return self._draw_trouble(ui, area, field.bottom)

    def _draw_places(self, ui: Ui, area: Rect) -> None:
        lists = {"Recent": [(path.name, path) for path in self._recent], "Folders": [*self._places.items()]}
        with ui.scrolling(area, self._side_scroll) as top:
            y = top
            for heading, places in lists.items():
                y = ui.heading(heading, (area.x, y)) if places else y
                for label, path in places:
                    row = area.move_to(y=y, height=ui.px(_ROW))
                    _draw_row(ui, row, _Entry(label, heading == "Folders"), partial(self._choose, path))
                    y = row.bottom
                y += ui.px(8) * bool(places)
            self._side_scroll.height = y - top - ui.px(8)

    def _draw_folder(self, ui: Ui, area: Rect) -> None:
        up = area.move_to(size=(ui.button_width("Up"), ui.px(26)))
        ui.button(up, "Up", partial(self._enter, self.folder.parent))
        room, name = area.width - up.width - ui.px(10), str(self.folder)
        while len(name) > 2 and ui.width(name, 13) > room:  # The end of a path says the most.
            name = "…" + name[max(2, len(name) // 10) :]
        ui.text(name, (up.right + ui.px(10), up.centery), theme.MUTED, 13, anchor="midleft")
        self._list_area = area = Rect(area.x, up.bottom + ui.px(6), area.width, area.height - ui.px(32))
        ui.box(area, theme.NIGHT)
        shown, step = self._shown, ui.px(_ROW)
        self._list_scroll.height = len(shown) * step
        with ui.scrolling(area, self._list_scroll) as top:
            first = (area.y - top) // step
            for number, entry in enumerate(shown[first : first + area.height // step + 2], first):
                row = area.move_to(y=top + number * step, height=step)
                _draw_row(ui, row, entry, partial(self._click, entry), number == self._outlined)
        if not shown:
            empty = "It will be saved in this folder." if self._saving else "There is nothing to choose here."
            words = "Nothing here has that name." if self._entries else empty
            ui.text(words, area.center, theme.FAINT, SMALL, anchor="center")


def _in_order(entry: _Entry) -> tuple[bool, str]:
    """Folders first, and floor 2 before floor 10."""
    return not entry.is_folder, re.sub(r"\d+", lambda digits: digits[0].zfill(12), entry.name.casefold())


def _draw_row(ui: Ui, row: Rect, entry: _Entry, command: Command, outlined: bool = False) -> None:
    if outlined or ui.hovering(row):
        ui.box(row, theme.HOVER, theme.TEAL if outlined else None)
    icon = Rect(0, 0, ui.px(15), ui.px(11)).move_to(midleft=(row.x + ui.px(8), row.centery + 1))
    if entry.is_folder:
        ui.box(icon.move(0, -ui.px(2)).move_to(width=ui.px(7)), theme.GOLD, radius=2)
        ui.box(icon, theme.GOLD, radius=2)
    else:
        ui.box(icon.inflate(-ui.px(4), ui.px(3)), theme.CARD, theme.MUTED, radius=2)
    ui.text(
        entry.name, (row.x + ui.px(32), row.centery), size=13, anchor="midleft", width=row.width - ui.px(36)
    )
    ui.spot(row, entry.name, command)
