"""The keys, and a legend of the board."""

from pygame import Rect, Surface

from footpad.ui.board import sense_edges, tiles
from footpad.ui.board.cones import fill_for
from footpad.ui.board.shapes import swatch, tag
from footpad.ui.board.sprites import sprite, stamp
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Ui
from footpad.ui.shell.shell import Shell

_PAD = (("nw", "n", "ne"), ("w", "wait", "e"), ("sw", "s", "se"))
_COLUMNS = (("Move", "Actions"), ("Hands", "Party"), ("Plan", "Show"), ("Window",))
_GOAL = (
    "Take all the loot, then reach an exit. Time moves only when you do. Step with these keys, the arrows "
    "or the number pad. Point at a cell to see who watches it and the safest way there, and click to go. "
    "Click a sentry to target it, or one of your party to control them. Number keys take the actions in the "
    "panel. The wheel zooms, and the right button pans."
)


class HelpDialog(Dialog):
    width = 900

    def __init__(self, app: Shell) -> None:
        super().__init__(app, "How to play", answers=[Button("Close", nothing, "help")])

    def body(self, ui: Ui, area: Rect) -> int:
        step, column = ui.px(22), area.width // len(_COLUMNS)
        for row, actions in enumerate(_PAD):
            for n, action in enumerate(actions):
                ui.keycap(action, (area.x + n * step, area.y + row * step + step // 2))
        below = ui.paragraph(_GOAL, (area.x + 4 * step, area.y), area.width - 4 * step, theme.TEXT, 13)
        top = self._legend(ui, area.move_to(y=max(below, area.y + 3 * step) + ui.px(12)), column) + ui.px(4)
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

    def _legend(self, ui: Ui, area: Rect, column: int) -> int:
        size = ui.px(26)
        entries: dict[str, Surface] = {
            "Plain sight: you are spotted": fill_for("plain", size),
            "A glimpse: you roll to stay unseen": fill_for("glimpse", size),
            "In a cone, but unseen": fill_for("nothing", size),
            "Darkvision ends here": sense_edges.sample("darkvision", size),
            "Blindsight ends here": sense_edges.sample("blindsight", size),
            "Where your noise would carry": swatch(size, theme.SOUND, 200, "dot"),
            "Foliage hides you": tiles.tile("*", 0, size),
            "Low cover: crouch behind it": tiles.tile("c", 0, size),
            "Noisy floor: crouch across": tiles.tile("~", 0, size),
            "Soft floor quiets running": tiles.tile(",", 0, size),
            "Loot": sprite("loot", size),
            "Exit": sprite("exit", size),
            "Suspicious (?? is searching)": tag("?", ui.px(14), theme.NIGHT, theme.GOLD),
            "Hunting you": tag("!", ui.px(14), theme.NIGHT, theme.BAD),
        }
        for n, (meaning, image) in enumerate(entries.items()):
            rect = Rect(area.x + n % 4 * column, area.y + n // 4 * ui.px(34), size, size)
            stamp(ui.surface, image, rect.center)
            width = column - size - ui.px(12)
            y = rect.centery - len(ui.lines(meaning, width, SMALL)) * ui.line_height(SMALL) // 2
            ui.paragraph(meaning, (rect.right + ui.px(7), y), width, theme.MUTED, SMALL)
        return rect.bottom
