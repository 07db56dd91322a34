"""Parts of the screen that are copied from the last frame, for as long as what they show stays the same."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pygame import Rect, Surface

from footpad.ui.kit import layout
from footpad.ui.kit.widgets import Ui

T = TypeVar("T")


class Kept(Generic[T]):
    """It minds the pointer, scrolling, the text size and the keys' labels by itself."""

    _result: T
    _widgets: Ui

    def __init__(self) -> None:
        self._shows: object = None
        self._scrolled: list[tuple[int, int]] = []
        self._images: list[tuple[Surface, Rect]] = []

    def draw(self, ui: Ui, areas: list[Rect], shows: object, paint: Callable[[Ui], T]) -> T:
        """`paint` must cover the areas. `shows` is all else that it depends on, and is compared with `==`."""
        pointer = ui.pointer if any(map(ui.hovering, areas)) else None
        shows = shows, areas, pointer, ui.scale, ui.keys.bindings, layout.current()
        if shows == self._shows and self._scrolled == self._scrolls():
            ui.surface.blits(self._images, False)
        else:
            before = self._scrolls() if self._shows else []
            self._shows, self._widgets = None, Ui(ui.surface, ui.scale, ui.keys, pointer)
            self._result = paint(self._widgets)
            # A scrolling area is laid out by its last height, so one that changed is painted once more.
            self._shows, self._scrolled = shows, before
            if [area for _, area in self._images] != areas:
                self._images = [(Surface(area.size, 0, ui.surface), area) for area in areas]
            for image, area in self._images:
                image.blit(ui.surface, (0, 0), area)
        ui.spots += self._widgets.spots
        ui.scrolls += self._widgets.scrolls
        ui.texts += self._widgets.texts
        return self._result

    def _scrolls(self) -> list[tuple[int, int]]:
        return [(scroll.offset, scroll.height) for _, scroll in self._widgets.scrolls]
