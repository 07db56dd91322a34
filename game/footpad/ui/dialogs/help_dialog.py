"""The keys, and a legend of the board."""

from pygame import Rect

from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Ui
from footpad.ui.panels.legend import draw_legend
from footpad.ui.shell.shell import Shell

_PAD = (("nw", "n", "ne"), ("w", "wait", "e"), ("sw", "s", "se"))
_COLUMNS = (("Move", "Actions"), ("Hands",), ("Plan",), ("Show", "Party"), ("Window",))
_GOAL = (
    "Take the loot, then reach an exit. Time moves only when you do. Step with these keys, the arrows "
    "or the number pad. Point at a cell for the odds of getting there, and click to walk straight to it. "
    "Click a sentry to target it, or one of your party to control them. Number keys take the actions in the "
    "panel. The wheel zooms, and the right button pans."
)


class HelpDialog(Dialog):
    width = 1100

    def __init__(self, app: Shell) -> None:
        super().__init__(app, "How to play", answers=[Button("Close", nothing, "help")])

    def body(self, ui: Ui, area: Rect) -> int:
        step, column = ui.px(22), area.width // len(_COLUMNS)
        for row, actions in enumerate(_PAD):
            for n, action in enumerate(actions):
                ui.keycap(action, (area.x + n * step, area.y + row * step + step // 2))
        below = ui.paragraph(_GOAL, (area.x + 4 * step, area.y), area.width - 4 * step, theme.TEXT, 13)
        top = draw_legend(
            ui, area.move_to(y=max(below, area.y + 3 * step) + ui.px(12)), len(_COLUMNS)
        ) + ui.px(4)
        bottoms = []
        for n, groups in enumerate(_COLUMNS):
            x, y = area.x + n * column, top
            for group in groups:
                y = ui.heading(group, (x, y + ui.px(8)))
                rows = {action: each for action, each in ui.keys.bindings.items() if each.group == group}
                indent = max(map(ui.keycap_width, rows)) + ui.px(7)
                for action, binding in rows.items():
                    ui.keycap(action, (x, y + ui.px(9)))
                    y = ui.paragraph(
                        binding.meaning, (x + indent, y), column - indent - 6, theme.MUTED, SMALL
                    ) + ui.px(4)
            bottoms.append(y)
        return max(bottoms)
