"""Odds as a bar with its outcomes in words."""

from collections.abc import Sequence

from pygame import Rect

from footpad.rules.core.odds import Odds
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Ui

_GOOD = (theme.GOOD, (70, 170, 130))
_BAD = ((206, 88, 88), (150, 72, 92))
_MOST_OUTCOMES = 8


def draw_odds(ui: Ui, area: Rect, odds: Odds, good: Sequence[str]) -> int:
    """Draw the bar and its outcomes, and return the y below. Good outcomes come first and are taller."""
    outcomes = sorted(odds.outcomes.items(), key=lambda pair: pair[0] not in good)
    x, y, height, small = float(area.x), area.y + ui.px(2), ui.px(7), ui.px(SMALL)
    colours = {name: (_GOOD if name in good else _BAD)[n % 2] for n, (name, _) in enumerate(outcomes)}
    for name, chance in outcomes:
        width, inset = area.width * float(chance), 0 if name in good else ui.px(2)
        ui.surface.fill(colours[name], Rect(x, y + inset, max(1, width - 1), height - 2 * inset))
        x += width
    y += height + ui.px(3)
    for name, chance in outcomes[:_MOST_OUTCOMES]:
        figure = ui.text(theme.exactly(chance), (area.right, y), theme.MUTED, SMALL, anchor="topright")
        ui.box(Rect(area.x, figure.centery - small // 4, small // 2, small // 2), colours[name], radius=1)
        colour = theme.TEXT if name in good else theme.MUTED
        ui.text(theme.words(name), (area.x + small, y), colour, SMALL, width=figure.x - area.x - 2 * small)
        y = figure.bottom
    spreads = []
    for name, values in odds.figures.items():
        if min(values) < max(values):
            mean = float(sum(value * chance for value, chance in values.items()))
            spreads.append(f"{name} {min(values)}–{max(values)}, mean {mean:.1f}")
        elif max(values):
            spreads.append(f"{name} {max(values)}")
    return ui.paragraph(" · ".join(spreads), (area.x, y), area.width, theme.FAINT, SMALL) if spreads else y
