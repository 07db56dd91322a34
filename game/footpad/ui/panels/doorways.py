"""The row at the top of the menu, with a way in for each thing that people come to do."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Ui


class Doorway(NamedTuple):
    title: str
    about: str
    buttons: list[Button]


def draw_doorways(ui: Ui, area: Rect, doorways: Sequence[Doorway]) -> int:
    """Side by side, and all as tall as the tallest. Returns the y below."""
    gap, pad = ui.px(14), ui.px(12)
    pitch = (area.width + gap) // len(doorways)
    inner = Rect(0, 0, pitch - gap - 2 * pad, 0)
    words = max(len(ui.lines(each.about, inner.width, SMALL)) for each in doorways) * ui.line_height(SMALL)
    row = area.y + ui.px(8) + ui.line_height(16) + words + ui.px(6)
    bottom = row + max(ui.buttons(inner, each.buttons, draw=False) for each in doorways) + pad
    for n, doorway in enumerate(doorways):
        x = area.x + n * pitch
        ui.box(Rect(x, area.y, pitch - gap, bottom - area.y), theme.PANEL, theme.LINE, 8)
        title = ui.text(doorway.title, (x + pad, area.y + ui.px(8)), theme.TEAL, 16, bold=True)
        ui.paragraph(doorway.about, title.bottomleft, inner.width, theme.MUTED, SMALL)
        ui.buttons(inner.move(x + pad, row), doorway.buttons)
    return bottom
