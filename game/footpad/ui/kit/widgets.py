"""Widgets that are drawn afresh each frame, and note where they can be clicked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import pygame
from pygame import Rect

from footpad.ui.kit import theme
from footpad.ui.kit.keys import Keys
from footpad.ui.kit.theme import Colour

Pixel = tuple[int, int]
Command = Callable[[], object]

BODY, SMALL, HEADING = 14, 12, 11


class Hotspot(NamedTuple):
    """An area of the window that takes clicks."""

    rect: Rect
    label: str
    command: Command | None
    """None for a surface that only keeps clicks from what is beneath it."""
    drags: bool = False


@dataclass
class Scroll:
    offset: int = 0
    height: int = 0
    """The height of the contents, when they were last drawn."""

    def reveal(self, area: Rect, row: Rect) -> None:
        self.offset += min(0, row.top - area.top) or max(0, row.bottom - area.bottom)


class Ui:
    """Draws one frame's text and widgets, and records where they can be clicked.

    Font sizes and the argument of `px` are in pixels of a 1280×720 window, and are scaled. Rectangles and
    positions are in real pixels.
    """

    def __init__(
        self, surface: pygame.Surface, scale: float, keys: Keys, pointer: Pixel | None = None
    ) -> None:
        self.surface, self.scale, self.keys, self.pointer = surface, scale, keys, pointer
        self.spots: list[Hotspot] = []
        self.scrolls: list[tuple[Rect, Scroll]] = []
        self.texts: list[tuple[str, Rect]] = []
        """Each line that was written, and where."""
        self.covered: Rect | None = None
        """Where a toast will be drawn over this frame."""

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def hovering(self, rect: Rect) -> bool:
        return self.pointer is not None and rect.clip(self.surface.get_clip()).collidepoint(self.pointer)

    def spot(self, rect: Rect, label: str = "", command: Command | None = None, drags: bool = False) -> None:
        self.spots.append(Hotspot(rect.clip(self.surface.get_clip()), label, command, drags))

    def spot_at(self, pixel: Pixel) -> Hotspot | None:
        return next((spot for spot in reversed(self.spots) if spot.rect.collidepoint(pixel)), None)

    def box(self, rect: Rect, fill: Colour = theme.CARD, edge: Colour | None = None, radius: int = 6) -> None:
        pygame.draw.rect(self.surface, fill, rect, border_radius=self.px(radius))
        if edge:
            pygame.draw.rect(self.surface, edge, rect, 1, border_radius=self.px(radius))

    def width(self, text: str, size: int = BODY, bold: bool = False) -> int:
        return theme.lettering(text, self.px(size), theme.TEXT, bold).width

    def line_height(self, size: int = BODY) -> int:
        return theme.font(self.px(size)).get_height()

    def text(
        self,
        text: str,
        at: Pixel,
        colour: Colour = theme.TEXT,
        size: int = BODY,
        *,
        bold: bool = False,
        anchor: str = "topleft",
        width: int | None = None,
    ) -> Rect:
        image = theme.lettering(text, self.px(size), colour, bold, width)
        rect = image.get_rect(**{anchor: at})
        if shown := self.surface.blit(image, rect):
            self.texts.append((text, shown))
        return rect

    def lines(self, text: str, width: int, size: int = BODY, bold: bool = False) -> tuple[str, ...]:
        return theme.wrap(text, self.px(size), width, bold)

    def paragraph(
        self,
        text: str,
        at: Pixel,
        width: int,
        colour: Colour = theme.TEXT,
        size: int = BODY,
        bold: bool = False,
    ) -> int:
        """Write wrapped text, and return the y below it."""
        x, y = at
        for line in self.lines(text, width, size, bold):
            y = self.text(line, (x, y), colour, size, bold=bold).bottom
        return y

    def heading(self, text: str, at: Pixel, width: int | None = None) -> int:
        return self.text(text.upper(), at, theme.FAINT, HEADING, bold=True, width=width).bottom + self.px(4)

    def keycap_width(self, action: str, size: int = HEADING) -> int:
        label = self.keys.label(action)
        return max(self.px(size + 7), self.width(label, size, True) + self.px(9)) if label else 0

    def keycap(self, action: str, midleft: Pixel, colour: Colour = theme.GOLD, size: int = HEADING) -> Rect:
        rect = Rect(0, 0, self.keycap_width(action, size), self.px(size + 7)).move_to(midleft=midleft)
        if rect.width:
            self.box(rect, theme.NIGHT, theme.LINE, 4)
            self.text(self.keys.label(action), rect.center, colour, size, bold=True, anchor="center")
        return rect

    def button_width(self, label: str, action: str = "") -> int:
        cap = self.keycap_width(action)
        return self.width(label, 13) + self.px(16) + (cap and cap + self.px(4))

    def button(self, rect: Rect, label: str, command: Command, action: str = "", on: bool = False) -> None:
        """`action` names the key to show on it. One that is `on` is outlined and underlined."""
        self.box(rect, theme.HOVER if on or self.hovering(rect) else theme.CARD, theme.TEAL if on else None)
        if on:
            self.surface.fill(theme.TEAL, (rect.x + self.px(5), rect.bottom - 3, rect.width - self.px(10), 3))
        x = rect.x + max(0, rect.width - self.button_width(label, action)) // 2 + self.px(8)
        if self.keycap_width(action):
            x = self.keycap(action, (x - self.px(2), rect.centery)).right + self.px(5)
        self.text(label, (x, rect.centery), size=13, anchor="midleft", width=rect.right - x)
        self.spot(rect, label, command)

    def row_width(self, buttons: "list[Button]") -> int:
        return sum(self.button_width(button.label, button.action) + self.px(5) for button in buttons)

    def buttons(self, area: Rect, buttons: "list[Button]", draw: bool = True) -> int:
        """Lay buttons out in as many rows as they need, and return the y below them."""
        x, y, height, gap = area.x, area.y, self.px(28), self.px(5)
        for button in buttons:
            width = min(area.width, self.button_width(button.label, button.action))
            if x + width > area.right:
                x, y = area.x, y + height + gap
            if draw:
                self.button(Rect(x, y, width, height), *button)
            x += width + gap
        return y + height if buttons else y

    def slider(self, rect: Rect, label: str, share: float, change: Callable[[float], object]) -> None:
        track = Rect(rect.x, rect.centery - self.px(2), rect.width, self.px(4))
        self.box(track, theme.LINE, radius=2)
        self.box(track.move_to(width=round(track.width * share)), theme.TEAL, radius=2)
        pygame.draw.aacircle(
            self.surface, theme.TEXT, (rect.x + rect.width * share, rect.centery), self.px(7)
        )

        def slide() -> None:
            if self.pointer:
                change(min(1, max(0, (self.pointer[0] - rect.x) / rect.width)))

        self.spot(rect.inflate(self.px(14), 0), label, slide, drags=True)

    @contextmanager
    def scrolling(self, area: Rect, scroll: Scroll) -> Iterator[int]:
        """Clip to an area that the wheel scrolls, and give the y to start at. Set `scroll.height` inside."""
        scroll.offset = max(0, min(scroll.offset, scroll.height - area.height))
        self.scrolls.append((area, scroll))
        with clipped(self.surface, area):
            yield area.y - scroll.offset
        if scroll.height > area.height > 0:
            share = area.height / scroll.height
            thumb = Rect(
                area.right + self.px(3), area.y + scroll.offset * share, self.px(4), area.height * share
            )
            self.box(thumb.clamp(area.inflate(self.px(20), 0)), theme.FAINT, radius=2)


class Button(NamedTuple):
    label: str
    command: Command
    action: str = ""
    on: bool = False


class KeyButton(Protocol):
    """Makes a button that does what an action's key does, as `Scene.key_button` does."""

    def __call__(self, label: str, action: str, on: bool = False) -> Button: ...


def wheel_steps(event: pygame.Event) -> int:
    """How far to zoom for a turn of the wheel. A flick on a trackpad would otherwise go all the way."""
    return max(-3, min(3, int(event.y)))


@contextmanager
def clipped(surface: pygame.Surface, area: Rect) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(area.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)
