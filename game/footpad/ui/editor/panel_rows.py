"""The kinds of row in the editor's side panel: a label on the left, and its control on the right."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from pygame import Rect

from footpad.space.cells import DIRECTIONS
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Command, Ui

Change = Callable[[Any], object]


class PanelRows:
    """Each call draws a row at `y`, and moves `y` below it."""

    def __init__(self, ui: Ui, area: Rect) -> None:
        self._ui, self._area, self.y = ui, area, area.y

    def heading(self, text: str, gap: int = 0) -> None:
        self.y = self._ui.heading(text, (self._area.x, self.y + self._ui.px(gap)))

    def note(self, text: str) -> None:
        ui = self._ui
        self.y = ui.paragraph(text, (self._area.x, self.y), self._area.width, theme.MUTED, SMALL) + ui.px(5)

    def buttons(self, buttons: list[Button]) -> None:
        self.y = self._ui.buttons(self._area.move_to(y=self.y), buttons) + self._ui.px(4)

    def row(self, label: str) -> Rect:
        ui, indent = self._ui, self._ui.px(64)
        rect = Rect(self._area.x + indent, self.y, self._area.width - indent, ui.px(26))
        ui.text(label, (self._area.x, rect.centery), theme.MUTED, 13, anchor="midleft")
        self.y = rect.bottom + ui.px(4)
        return rect

    def value(self, label: str, value: str, command: Command) -> None:
        rect = self.row(label)
        self._ui.button(rect, value or "(none)", command)
        self._ui.spot(rect, label, command)

    def choice(self, label: str, options: Iterable[str], value: str, change: Change) -> None:
        ui, rect, options = self._ui, self.row(label), list(options)
        spare = (rect.width - sum(map(ui.button_width, map(theme.title, options)))) // len(options)
        for option in options:
            rect.width = ui.button_width(theme.title(option)) + spare - 2
            ui.button(rect.copy(), theme.title(option), partial(change, option), on=option == value)
            rect.x = rect.right + 3

    def stepper(self, label: str, shown: str, step: Callable[[int], object], signs: str = "–+") -> None:
        ui, rect = self._ui, self.row(label)
        less = rect.move_to(width=ui.px(32))
        for way, sign, button in (-1, signs[0], less), (1, signs[1], less.move_to(right=rect.right)):
            ui.button(button, sign, partial(step, way))
            ui.spot(button, f"{label} {sign}", partial(step, way))
        ui.text(shown, rect.center, size=13, anchor="center")

    def number(
        self, label: str, value: float, by: float, most: float, change: Change, unit: str = ""
    ) -> None:
        def step(way: int) -> None:
            change(min(max(value + way * by, 0), max(most, value)))

        self.stepper(label, f"{value:g}{unit.removesuffix('s') if value == 1 else unit}", step)

    def direction(self, label: str, value: str | None, change: Change) -> None:
        self.cycle(label, [None, *DIRECTIONS], value, value.upper() if value else "as it walks", change)

    def cycle(self, label: str, values: list[Any], value: object, shown: str, change: Change) -> None:
        self.stepper(
            label, shown, lambda way: change(values[(values.index(value) + way) % len(values)]), "‹›"
        )
