"""A slider along a run, with a mark for each thing worth going back to. Each kind has its own shape."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

import pygame
from pygame import Rect

from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.queries.sides import as_one_side
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Ui

Mark = Literal["roll", "loot", "takedown", "spotted", "forced", "parting"]
SPEEDS = (1, 2, 4, 8, 15, 30, 60)
"""The speeds, in ticks a second, at which a run can be watched."""

_LOOKS: dict[Mark, tuple[theme.Colour, list[tuple[float, float]]]] = {
    "roll": (theme.MUTED, [(-0.2, 0), (0.2, 0), (0.2, 1), (-0.2, 1)]),
    "loot": (theme.GOLD, [(-0.8, -0.6), (0.8, -0.6), (0.8, 1), (-0.8, 1)]),
    "takedown": (theme.GOOD, [(0, -1), (1, 0), (0, 1), (-1, 0)]),
    "spotted": (theme.BAD, [(0, -1), (1, 1), (-1, 1)]),
    "forced": (theme.MIND, [(-1, -1), (1, -1), (0, 1)]),
    "parting": (theme.BAD, [(-0.2, -1), (2, -0.2), (0.2, 0.6), (0.2, 4), (-0.2, 4)]),
}
"""Each mark's colour and outline. Marks later in this table are more important."""
_RANKS = list(_LOOKS)


def next_speed(speed: int, change: int) -> int:
    return SPEEDS[min(max(SPEEDS.index(speed) + change, 0), len(SPEEDS) - 1)]


def mark_of(events: Iterable[ev.Event], game: Game) -> Mark | None:
    """The most important mark that these events earn, if any."""
    return max(filter(None, map(_mark, as_one_side(events, game))), key=_RANKS.index, default=None)


def _mark(event: ev.Event) -> Mark | None:
    match event:
        case ev.Rolled(roll=roll) if roll.faces:
            return "forced" if roll.forced else "roll"
        case ev.Took(thing="loot"):
            return "loot"
        case ev.Afflicted(condition="dead" | "unconscious"):
            return "takedown"
        case ev.Spotted(who=0) | ev.AlarmRose():
            return "spotted"
    return None


def draw_timeline(
    ui: Ui, area: Rect, at: int, last: int, marks: Mapping[int, Mark], seek: Callable[[int], object]
) -> None:
    """Draw a slider from 0 to `last`, in ticks or moves. Dragging it calls `seek`."""
    label = f"{at} / {last}"
    ui.text(label, area.midright, theme.MUTED, 12, anchor="midright")
    track = Rect(
        area.x + ui.px(10), area.y, area.width - ui.width(f"{last} / {last}", 12) - ui.px(26), area.height
    )
    placed = {
        track.x + track.width * place // max(1, last): mark for place, mark in marks.items() if place <= last
    }
    for x, mark in placed.items():
        colour, outline = _LOOKS[mark]
        points = [(x + ui.px(4 * dx), track.centery + ui.px(4 * dy - 10)) for dx, dy in outline]
        pygame.draw.polygon(ui.surface, colour, points)
    ui.slider(track, "Timeline", at / max(1, last), lambda share: seek(round(share * last)))
