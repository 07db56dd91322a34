"""The screen on which a level's grid is lined up with its picture."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from math import dist
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from footpad.editing.document import Document
from footpad.editing.reframing import check_sides, picture_box, regrid
from footpad.errors import FootpadError
from footpad.formats.files.disk import read_bytes
from footpad.formats.files.framing import Grid
from footpad.formats.files.paths import path_at
from footpad.formats.files.pictures import decode
from footpad.formats.importers.by_suffix import holds_picture, load_picture
from footpad.formats.importers.plain_picture.suggest import Suggestion, suggest_grid
from footpad.space.cells import OFFSETS
from footpad.space.features import Point
from footpad.studies.background.job import Job
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.editor.grid.fitting import Fitting
from footpad.ui.editor.grid.view import PictureView
from footpad.ui.editor.long_edit import long_edit
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Command, Pixel, Scroll, Ui, wheel_steps
from footpad.ui.shell.shell import Scene, Shell, is_click

_HINTS = {
    False: "If the grid does not fit, drag a crossing on to a corner in the picture. Then stretch.",
    True: "Drag another crossing on to its corner. The gold ring stays put.",
}
_NONE_FOUND = (
    "No grid was found in the picture or its name. Type how many cells it is across, or drag to fit."
)


class _Opened(NamedTuple):
    view: PictureView
    fitting: Fitting
    suggestion: Suggestion | None


class GridScene(Scene):
    """Nothing changes in the level until the grid is accepted, which is one step of its history."""

    def __init__(self, app: Shell, document: Document) -> None:
        super().__init__(app)
        self.opened: _Opened | None = None
        self._document, self._stretching, self._scroll = document, False, Scroll()
        self._first: Grid | None = None
        self._drag: tuple[Pixel, Point, complex] | None = None
        """Where it began, the crossing that it took, and how many cells that was from the pin."""
        source = document.source
        path = path_at(document.folder, source.table.picture or "")
        self._opening = Job(lambda: _open(path, partial(Fitting, box=picture_box(source))))

    def commands(self) -> Mapping[str, Command]:
        if not self.opened:
            return {"back": self.app.pop}
        view, fitting, _ = self.opened
        return {
            "back": self.app.pop,
            "confirm": self._accept,
            "zoom-in": partial(view.zoom, 1),
            "zoom-out": partial(view.zoom, -1),
            "centre": view.fit,
            **{f"scroll-{way}": partial(fitting.nudge, *OFFSETS[way]) for way in ("n", "e", "s", "w")},
        }

    def update(self, seconds: float) -> None:
        if self._opening.ready:
            try:
                self.opened = self._opening.collect()
            except FootpadError:
                self.app.pop()
                raise
            self._first = self.opened.fitting.grid

    def handle(self, event: pygame.Event) -> None:
        if not self.opened:
            return
        (view, fitting, _), pointer = self.opened, self.app.pointer
        if event.type == pygame.MOUSEWHEEL and view.covers(pointer):
            view.zoom(wheel_steps(event), pointer)
        elif is_click(event) and view.covers(event.pos):
            point = view.point(event.pos)
            self._drag = event.pos, fitting.crossing(point), fitting.arm_to(point)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons[1:]):
            view.pan(-event.rel[0], -event.rel[1])
        elif self._drag and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self._follow(self.opened, self._drag, event.pos)
            if event.type == pygame.MOUSEBUTTONUP or not event.buttons[0]:
                self._drag = None

    def _follow(self, opened: _Opened, drag: tuple[Pixel, Point, complex], pixel: Pixel) -> None:
        (view, fitting, _), (start, crossing, arm) = opened, drag
        x, y = (crossing[n] + view.point(pixel)[n] - view.point(start)[n] for n in (0, 1))
        if not self._stretching:
            fitting.pin((x, y))
        elif abs(arm) > 0.5 and dist(start, pixel) >= 1:
            fitting.stretch(arm, (x, y))

    def _accept(self) -> None:
        assert self.opened
        fitting = self.opened.fitting
        cells, box = fitting.grid.over(fitting.pixels)
        check_sides(*cells)
        self.app.pop()
        if fitting.grid is not self._first:
            long_edit(self.app, self._document, partial(regrid, cells=cells, box=box))

    def draw(self, ui: Ui) -> None:
        window, top, pad = ui.surface.get_rect(), ui.px(46), ui.px(10)
        ui.surface.fill(theme.PANEL)
        ui.text(
            "Line the grid up with the picture", (pad, top // 2), theme.GOLD, 18, bold=True, anchor="midleft"
        )
        side = Rect(0, top, ui.px(250), window.height - top - pad).move_to(right=window.right - pad)
        hint = Rect(pad, top, side.left - 2 * pad, ui.px(30))
        board = Rect(pad, hint.bottom, hint.width, side.bottom - hint.bottom)
        if not self.opened:
            ui.text("Looking for the grid…", window.center, theme.MUTED, anchor="center")
            return
        view, fitting, _ = self.opened
        view.place(board)
        near = fitting.crossing(view.point(ui.pointer)) if ui.pointer and view.covers(ui.pointer) else None
        view.draw(ui.surface, fitting, near)
        ui.surface.fill(theme.CARD, hint)
        inner = hint.inflate(-2 * pad, 0)
        ui.text(_HINTS[self._stretching], inner.midleft, theme.GOLD, 13, anchor="midleft", width=inner.width)
        buttons = [self.key_button("Use this grid", "confirm", on=True), self.key_button("Cancel", "back")]
        width = ui.row_width(buttons)
        ui.buttons(Rect(side.right - width + ui.px(5), top // 2 - ui.px(14), width, 0), buttons)
        with ui.scrolling(side, self._scroll) as y:
            self._scroll.height = self._draw_panel(ui, side.move_to(y=y), self.opened) - y

    def _draw_panel(self, ui: Ui, area: Rect, opened: _Opened) -> int:
        (_, fitting, found), (x, y), gap = opened, area.topleft, ui.px(12)
        columns, rows = fitting.cells
        y = ui.text(f"{columns} × {rows} cells", (x, y), size=22, bold=True).bottom
        is_suggested = found is not None and _same(found.grid, fitting)
        if found is None or is_suggested:
            words = f"{found.reason} If it fits, use it." if found else _NONE_FOUND
            y = ui.paragraph(words, (x, y), area.width, theme.GOOD if found else theme.GOLD, 13)
        else:
            back = Button("Take the suggested grid", partial(setattr, fitting, "grid", found.grid))
            y = ui.buttons(area.move_to(y=y + ui.px(4)), [back])

        y = ui.heading("By dragging", (x, y + gap))
        modes = {"1. Move": False, "2. Stretch": True}
        choices = [
            Button(label, partial(setattr, self, "_stretching", mode), on=mode == self._stretching)
            for label, mode in modes.items()
        ]
        y = ui.heading("By typing", (x, ui.buttons(area.move_to(y=y), choices) + gap))
        fields: list[tuple[str, str, str, Callable[[list[float]], None]]] = [
            ("Cells across", f"{columns}", "How many cells fill the picture's width.", self._set_count),
            (
                "Cell size",
                f"{fitting.grid.size:.5g}",
                "A cell's width, in the picture's pixels.",
                self._set_size,
            ),
            (
                "Offset",
                "{:g}, {:g}".format(*fitting.offset),
                "Pixels across and down to a crossing.",
                self._set_pin,
            ),
        ]
        for label, value, about, change in fields:
            rect = Rect(x + ui.px(96), y, area.width - ui.px(96), ui.px(26))
            ask = partial(self._ask, label, about, value, change)
            ui.text(label, (x, rect.centery), theme.MUTED, 13, anchor="midleft")
            ui.button(rect, value, ask)
            ui.spot(rect, label, ask)
            y = rect.bottom + ui.px(4)
        notes = "The wheel zooms, the right button pans, and the arrows move the grid by a pixel."
        if self._document.source.table.wall:
            notes += " Walls and everything else keep their places on the picture."
        return ui.paragraph(notes, (x, y + gap), area.width, theme.MUTED, SMALL)

    def _ask(self, title: str, about: str, value: str, change: Callable[[list[float]], None]) -> None:
        def accept(text: str) -> None:
            words = re.split(r"[\sx×,;]+", text.strip().lower())
            if not all(re.fullmatch(r"-?\d{1,6}(\.\d*)?", word) for word in words):
                raise FootpadError(f"give numbers, such as {value}.")
            change(list(map(float, words)))

        self.app.push(TextDialog(self.app, title, about, value, accept))

    def _set_count(self, numbers: list[float]) -> None:
        """The count down may be typed too, as in 30x20, but follows from square cells."""
        assert self.opened
        if numbers[0] <= 0:
            raise FootpadError("give a number above 0.")
        self._set_size([self.opened.fitting.pixels[0] / numbers[0]])
        self.opened.fitting.pin((0, 0))

    def _set_size(self, numbers: list[float]) -> None:
        assert self.opened
        if len(numbers) != 1 or numbers[0] <= 0:
            raise FootpadError("give one number above 0, such as 70 or 72.5.")
        fitting = self.opened.fitting
        check_sides(*Grid(numbers[0]).over(fitting.pixels)[0])
        fitting.grid = Grid(numbers[0], fitting.grid.offset)

    def _set_pin(self, numbers: list[float]) -> None:
        assert self.opened
        if len(numbers) != 2:
            raise FootpadError("give two numbers, such as 12, 30.")
        self.opened.fitting.pin((numbers[0], numbers[1]))


def _open(path: Path, fit: Callable[[tuple[int, int]], Fitting]) -> _Opened:
    # A plain picture is not shrunk as it is for play, so that its pixels are those that its maker quotes.
    picture = load_picture(path) if holds_picture(path) else decode(read_bytes(path), str(path))
    return _Opened(PictureView(picture), fit(picture.size), suggest_grid(picture, path.stem))


def _same(grid: Grid, fitting: Fitting) -> bool:
    return (
        abs(grid.size - fitting.grid.size) < 1e-3 and dist(fitting.crossing(grid.offset), grid.offset) < 0.1
    )
