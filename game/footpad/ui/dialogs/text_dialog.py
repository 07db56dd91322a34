"""A dialog that asks for one line of text."""

from collections.abc import Callable
from functools import cache
from os.path import expanduser
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from footpad.errors import FootpadError
from footpad.text import printable
from footpad.ui.dialogs.dialog import Question
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Ui
from footpad.ui.shell.shell import Shell

if TYPE_CHECKING:
    from pygame_gui import UIManager

_LONGEST = 400


def typed_path(text: str) -> Path:
    """A path as it is typed or pasted, which may be in quotes."""
    text = text.strip().strip("\"'")
    if not Path(text).name:
        raise FootpadError("type the name of a file.")
    return Path(expanduser(text))  # noqa: PTH111 (never raises, unlike Path.expanduser)


@cache
def _manager(size: int) -> "UIManager":
    from pygame_gui import UIManager

    colours = {
        "dark_bg": theme.NIGHT,
        "normal_text": theme.TEXT,
        "normal_border": theme.TEAL,
        "selected_bg": theme.LINE,
    }
    look = {
        "colours": {name: pygame.Color(colour).hex for name, colour in colours.items()},
        "font": {"name": "noto_sans", "size": str(size)},
        "misc": {"shadow_width": "0", "padding": "8,2"},
    }
    return UIManager((1 << 14, 1 << 14), {"text_entry_line": look}, enable_live_theme_updates=False)


class TextDialog(Question):
    """Passes the text to `accept`. If that raises FootpadError, the dialog shows it and stays open."""

    def __init__(
        self, app: Shell, title: str, text: str, value: str, accept: Callable[[str], object]
    ) -> None:
        from pygame_gui.elements import UITextEntryLine

        super().__init__(app, title, text, "OK", self._submit)
        self._accept = accept
        self._gui = _manager(app.ui.px(15))
        self._field = UITextEntryLine(Rect(0, 0, app.ui.px(self.width), app.ui.px(34)), self._gui)
        self._field.set_text_length_limit(max(_LONGEST, len(value)))
        self._field.set_text(printable(value))
        self._field.select_range, self._field.edit_position = [0, len(value)], len(value)
        self._field.focus()  # type: ignore[no-untyped-call]

    def intercept(self, event: pygame.Event) -> bool:
        if not (event.type == pygame.KEYDOWN and self.app.keys.action(event, self.commands())):
            self._gui.process_events(event)
        return False

    def update(self, seconds: float) -> None:
        if not self._field.is_focused:
            self._field.focus()  # type: ignore[no-untyped-call]
        self._gui.update(seconds)

    def body(self, ui: Ui, area: Rect) -> int:
        y = super().body(ui, area) + ui.px(8)
        if ui.surface.width:  # and not merely being measured
            if self._field.rect.topleft != (area.x, y):
                self._field.set_position((area.x, y))
            self._gui.draw_ui(ui.surface)
        return self._draw_trouble(ui, area, y + round(self._field.rect.height))

    def close(self) -> None:
        self._field.kill()  # type: ignore[no-untyped-call]

    def _submit(self) -> None:
        self._try(lambda: self._accept(self._field.get_text()))


class PathDialog(TextDialog):
    """Asks for a file's path. Dropping the file on the window answers it too."""

    def intercept(self, event: pygame.Event) -> bool:
        if event.type != pygame.DROPFILE:
            return super().intercept(event)
        self._field.set_text(printable(event.file))
        self._submit()
        return True
