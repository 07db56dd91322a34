"""What the rules remember, as the status bar shows it: a clock, or a caption and a value."""

import pygame
from pygame import Surface, Vector2

from footpad.rules.core.defined import Gauge
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Pixel, Ui

_MOST_SEGMENTS = 16


def gauge_colour(gauge: Gauge) -> theme.Colour:
    """A clock reddens as it fills."""
    share = _share(gauge)
    return (
        theme.MIND if share is None else theme.BAD if share >= 0.7 else theme.GOLD if share else theme.MUTED
    )


def _share(gauge: Gauge) -> float | None:
    if not (gauge.size and gauge.size > 0 and isinstance(gauge.value, int)):
        return None
    return min(1, max(0, gauge.value / gauge.size))


def draw_gauge(ui: Ui, gauge: Gauge, right: int, middle: int) -> int:
    """Draw it ending at `right`, and return its left edge."""
    caption, colour, most = gauge.label.upper(), gauge_colour(gauge), ui.px(110)
    left = right - min(most, max(ui.width(caption, 10, True), ui.width(gauge.reading, bold=True)))
    ui.text(caption, (left, middle - ui.px(5)), theme.FAINT, 10, bold=True, anchor="bottomleft", width=most)
    ui.text(gauge.reading, (left, middle - ui.px(4)), colour, bold=True, width=most)
    if _share(gauge) is None:
        return left
    radius = ui.px(16)
    draw_clock(ui.surface, gauge, (left - radius - ui.px(7), middle - ui.px(3)), radius)
    return left - 2 * radius - ui.px(7)


def draw_clock(surface: Surface, gauge: Gauge, centre: Pixel, radius: int) -> None:
    def rim(share: float) -> Vector2:
        return centre + Vector2(0, -radius).rotate(360 * share)

    filled, colour, size = _share(gauge) or 0, gauge_colour(gauge), gauge.size or 0
    pygame.draw.aacircle(surface, theme.NIGHT, centre, radius)
    if filled:
        pygame.draw.polygon(surface, colour, [centre, *(rim(filled * n / 48) for n in range(49))])
    for segment in range(size if 1 < size <= _MOST_SEGMENTS else 0):
        line = theme.NIGHT if segment <= filled * size and filled else theme.LINE
        pygame.draw.aaline(surface, line, centre, rim(segment / size), 2)
    pygame.draw.aacircle(surface, colour, centre, radius + 1, 2)
