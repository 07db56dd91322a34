"""The settings, and rebinding keys."""

from collections.abc import Mapping
from functools import partial

import pygame
from pygame import Rect

from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.kit import theme
from footpad.ui.kit.keys import Keys, is_key, name_of_key
from footpad.ui.kit.widgets import SMALL, Button, Command, Ui
from footpad.ui.shell.shell import Shell

_COLUMNS = 3
_HELD = ("shift", "ctrl", "alt", "meta", "lock")


class SettingsDialog(Dialog):
    width = 900

    def __init__(self, app: Shell) -> None:
        super().__init__(app, "Settings", answers=[Button("Close", nothing, "back")])
        self.actions = [action for action in app.keys.bindings if action != "back"]
        self.actions.sort(key=lambda action: action.startswith(("action-", "tool-", "scroll-")))
        self.chosen, self.listening, self._reveal = 0, False, False

    def commands(self) -> Mapping[str, Command]:
        ways = {"w": -1, "e": 1, "n": -_COLUMNS, "s": _COLUMNS}
        return {
            **{way: partial(self._move, change) for way, change in ways.items()},
            "confirm": lambda: self._listen(self.chosen),
            "back": self.app.pop,
        }

    def intercept(self, event: pygame.Event) -> bool:
        if not self.listening or event.type != pygame.KEYDOWN:
            return False
        if is_key(name := name_of_key(event)) and not name.endswith(_HELD):
            self.listening, action = False, self.actions[self.chosen]
            if not self.app.keys.action(event, ("back",)):
                displaced = self.app.keys.rebind(action, name)
                self._keep()
                if displaced:
                    meanings = ", ".join(self.app.keys.bindings[each].meaning for each in displaced)
                    self.app.toast(f"The two keys were swapped, which also moves: {meanings}")
        return True

    def body(self, ui: Ui, area: Rect) -> int:
        app, settings = self.app, self.app.settings.value
        switches = [
            Button("Full screen", partial(app.toggle, "full_screen"), "full-screen", settings.full_screen),
            Button("Mute", partial(app.toggle, "mute"), "mute", settings.mute),
            Button("Show big rolls", partial(app.toggle, "show_rolls"), on=settings.show_rolls),
            Button("Smaller text", partial(app.resize_text, -0.1), "smaller-text"),
            Button("Larger text", partial(app.resize_text, 0.1), "larger-text"),
            Button("Usual keys", self._reset),
        ]
        y = ui.buttons(area, switches) + ui.px(12)
        y = ui.heading("Keys: choose one, then press the key you want", (area.x, y), area.width)
        width, height = area.width // _COLUMNS, ui.px(27)
        for number, action in enumerate(self.actions):
            row = Rect(area.x + number % _COLUMNS * width, y + number // _COLUMNS * height, width, height)
            self._draw_row(ui, row.inflate(-ui.px(4), -ui.px(3)), number, action)
        return row.bottom

    def _draw_row(self, ui: Ui, row: Rect, number: int, action: str) -> None:
        chosen, inner = number == self.chosen, row.inflate(-ui.px(12), 0)
        ui.box(row, theme.HOVER if ui.hovering(row) else theme.CARD, theme.GOLD if chosen else None)
        if chosen and self.listening:
            key = ui.text("Press a key…", inner.midright, theme.GOLD, SMALL, bold=True, anchor="midright")
        else:
            key = ui.keycap(action, (inner.right - ui.keycap_width(action), inner.centery))
        meaning = ui.keys.bindings[action].meaning
        ui.text(meaning, inner.midleft, size=SMALL, anchor="midleft", width=key.x - inner.x - 4)
        ui.spot(row, meaning, partial(self._listen, number))
        if chosen and self._reveal and ui.surface.width:
            self._scroll.reveal(ui.surface.get_clip(), row)
            self._reveal = False

    def _move(self, change: int) -> None:
        self.chosen, self._reveal = min(max(self.chosen + change, 0), len(self.actions) - 1), True

    def _listen(self, number: int) -> None:
        self.chosen, self.listening = number, True

    def _reset(self) -> None:
        self.app.keys.bindings = Keys().bindings
        self._keep()

    def _keep(self) -> None:
        self.app.settings.change(lambda settings: setattr(settings, "keys", self.app.keys.changes))
