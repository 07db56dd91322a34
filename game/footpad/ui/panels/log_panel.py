"""The log: what happened, with the arithmetic of every roll."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pygame import Rect

from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev
from footpad.sim.events import PLAYER
from footpad.sim.game import Game
from footpad.sim.queries.sides import as_one_side
from footpad.sim.replay.narration import describe
from footpad.ui.history.session import SessionTurn
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Scroll, Ui

_KEPT = 150


class LogLine(NamedTuple):
    tick: int
    text: str
    colour: theme.Colour = theme.MUTED


def lines_of(events: Iterable[ev.Event], game: Game, unseen: frozenset[int] = frozenset()) -> list[LogLine]:
    """The log's lines for some events, without what the `unseen` sentries roll, say, see or hear."""
    told = [known for event in events if (known := _as_known(event, unseen))]
    pairs = zip(told, as_one_side(told, game), strict=True)
    return [
        LogLine(e.tick, text, _colour(ours)) for e, ours in pairs if (text := describe(e, game, plain=True))
    ]


def _as_known(event: ev.Event, unseen: frozenset[int]) -> ev.Event | None:
    match event:
        case ev.Rolled() | ev.Checked() | ev.Said() | ev.Discovered() | ev.Arrived() if event.who in unseen:
            return None
        case ev.Spotted(watcher=watcher) if watcher in unseen:
            return None
        case ev.Sounded(heard_by=hearers):
            return replace(event, heard_by=tuple(number for number in hearers if number not in unseen))
    return event


def _colour(event: ev.Event) -> theme.Colour:
    match event:
        case ev.Rolled():
            return theme.TEXT
        case ev.Acted(who=who, good=good):
            return theme.GOOD if good == (who == PLAYER) else theme.BAD
        case ev.Checked(who=who, outcome=outcome):
            return theme.GOOD if (outcome == UNNOTICED) == (who == PLAYER) else theme.BAD
        case ev.Spotted() | ev.FightBegan() | ev.Hurt(who=0) | ev.AlarmRose() | ev.Arrived():
            return theme.BAD
        case ev.Took() | ev.Ended() | ev.Discovered() | ev.Unlocked() | ev.Forced(left=0):
            return theme.GOLD
    return theme.MUTED


class LogPanel:
    def __init__(self) -> None:
        self.lines: list[LogLine] = []
        self._scroll, self._end = Scroll(), 0

    def add(self, lines: Sequence[LogLine]) -> None:
        if lines:
            self.lines = [*self.lines, *lines][-_KEPT:]
            self._scroll.offset = 1 << 30

    def retell(self, turns: Sequence[SessionTurn], unseen: frozenset[int] = frozenset()) -> None:
        """Replace the log with the last lines of these turns."""
        self.lines = []
        events = (event for turn in turns[-_KEPT:] for event in turn.events)
        self.add(lines_of(events, turns[-1].game, unseen))

    def draw(self, ui: Ui, area: Rect, when_empty: str = "", *, preface: str = "") -> None:
        """A `preface` stays above the first line, and scrolls away with it."""
        preface = preface or ("" if self.lines else when_empty)
        ui.surface.fill(theme.LINE, (area.x, area.y, area.width, 1))
        top = ui.heading("Log", (area.x, area.y + ui.px(7)))
        height, gutter = ui.line_height(SMALL), ui.px(32)
        area = Rect(area.x, top, area.width, (area.bottom - top) // height * height)
        rows: list[tuple[LogLine | None, int, str]] = [
            (None, 0, text) for text in (ui.lines(preface, area.width, SMALL) if preface else ())
        ]
        rows += [
            (line, n, text)
            for line in self.lines
            for n, text in enumerate(ui.lines(line.text, area.width - gutter, SMALL))
        ]
        self._scroll.height = len(rows) * height
        # The panel above grows and shrinks, which must not push the newest lines out of sight.
        was_at_end, self._end = self._scroll.offset >= self._end, self._scroll.height - area.height
        if was_at_end and self.lines:
            self._scroll.offset = self._end
        with ui.scrolling(area, self._scroll) as y:
            first = (area.y - y) // height
            for place, (line, n, text) in enumerate(rows[first : first + area.height // height]):
                row = area.y + place * height
                if line is None:
                    ui.text(text, (area.x, row), theme.MUTED, SMALL)
                    continue
                if n == 0:
                    at = area.x + gutter - ui.px(8), row
                    ui.text(str(line.tick % 1000), at, theme.FAINT, SMALL, anchor="topright")
                ui.text(text, (area.x + gutter, row), line.colour, SMALL)
