"""One line of text being typed, for forms that draw many fields afresh each frame."""

from contextlib import suppress

import pygame
from pygame import Rect

from footpad.text import printable
from footpad.ui.kit import layout, theme
from footpad.ui.kit.widgets import BODY, Ui, clipped

_LONGEST = 400


class LineEdit:
    """It starts with all its text selected, so that typing replaces it."""

    def __init__(self, text: str = "") -> None:
        self.text, self._caret, self._selected = text, len(text), True

    def deselect(self) -> None:
        self._selected = False

    def take(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._replace(self._caret, self._caret, event.text)
        elif event.type == pygame.KEYDOWN:
            self._press(layout.latin_key(event), bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)))

    def draw(self, ui: Ui, rect: Rect, hint: str = "", edge: theme.Colour = theme.TEAL) -> None:
        ui.box(rect, theme.NIGHT, edge, 4)
        inner = rect.inflate(-ui.px(12), -ui.px(6))
        before = ui.width(self.text[: self._caret])
        x = inner.x - max(0, before - inner.width + 2)
        with clipped(ui.surface, inner):
            if self._selected and self.text:
                ui.box(inner.move_to(x=x, width=ui.width(self.text)), theme.LINE, radius=0)
            colour = theme.TEXT if self.text else theme.FAINT
            ui.text(self.text or hint, (x, rect.centery), colour, BODY, anchor="midleft")
            ui.box(Rect(x + before, inner.y, 1, inner.height), theme.TEXT, radius=0)

    def _press(self, key: int, ctrl: bool) -> None:
        caret, end = self._caret, len(self.text)
        moves = {
            pygame.K_LEFT: 0 if self._selected else max(0, caret - 1),
            pygame.K_RIGHT: min(end, caret + 1),
            pygame.K_HOME: 0,
            pygame.K_END: end,
        }
        if key in moves:
            self._caret, self._selected = moves[key], False
        elif key == pygame.K_BACKSPACE:
            self._replace(0 if ctrl else max(0, caret - 1), caret, "")
        elif key == pygame.K_DELETE:
            self._replace(caret, caret + 1, "")
        elif ctrl and key == pygame.K_a:
            self._caret, self._selected = end, True
        elif ctrl and key == pygame.K_v:
            with suppress(pygame.error):  # There may be no clipboard.
                self._replace(caret, caret, pygame.scrap.get_text().strip())

    def _replace(self, start: int, stop: int, text: str) -> None:
        if self._selected:
            start, stop = 0, len(self.text)
        rest = self.text[stop:]
        text = printable(" ".join(text.splitlines()))[: max(0, _LONGEST - start - len(rest))]
        self.text, self._caret, self._selected = self.text[:start] + text + rest, start + len(text), False
