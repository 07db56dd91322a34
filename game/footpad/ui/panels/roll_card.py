"""The card that shows an important roll: the dice, the modifiers and the result. It never delays play."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from pygame import Rect, Vector2

from footpad.dice.record import Roll
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev
from footpad.sim.events import PLAYER
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Ui
from footpad.ui.panels.die_faces import DieFace, draw_die, faces_of

SECONDS = 2.6
TUMBLE_SECONDS = 0.3
_MOST_ROLLS, _MOST_DICE, _MOST_LINES = 4, 120, 6
_BESIDE = 3
"""So many dice stand beside their text. More lie in rows above it."""
_FULL_SIZE = 38
_WIDE = 400  # A dozen dice fit in a row.
_SIZES = ((6, _FULL_SIZE), (48, 31), (70, 26), (_MOST_DICE, 22))
"""Up to so many dice are drawn at each size."""


class _CardRow(NamedTuple):
    """One roll, laid out from the row's top left corner."""

    roll: Roll
    dice: list[tuple[DieFace, Vector2]]
    size: int
    lines: list[str]
    text_at: tuple[int, int]
    height: int


class RollCard:
    def __init__(self) -> None:
        self.rolls: list[Roll] = []
        self.title, self.colour, self._age = "", theme.TEXT, 0.0
        self._avoided: tuple[int, int] | None = None

    def show(self, events: Sequence[ev.Event], unseen: Container[int] = ()) -> bool:
        """Start a new card if the player rolled for an action or a stealth check. Returns whether so."""
        earlier, self.rolls = self.rolls, []
        pending: list[Roll] = []
        acted = False
        for event in events:
            match event:
                case ev.Rolled(who=who, roll=roll) if roll.faces and who not in unseen:
                    pending.append(roll)
                case ev.Acted(who=0, action=action, outcome=outcome, good=good) if pending or self.rolls:
                    self._add(pending, f"{theme.title(action)}: {theme.words(outcome)}", good)
                    acted = True
                case ev.Checked(who=0, outcome=outcome) if pending and not acted:
                    if not self.rolls or self.colour == theme.GOOD:  # a failure outranks later passes
                        self._add(pending, theme.title(outcome), outcome == UNNOTICED)
                    pending.clear()
                case ev.Acted(who=who) | ev.Checked(who=who) if who != PLAYER:
                    pending.clear()
        fresh = bool(self.rolls)
        self.rolls, self._age = self.rolls or earlier, 0 if fresh else self._age
        self._avoided = None if fresh else self._avoided
        return fresh

    @property
    def tumbling(self) -> bool:
        return bool(self.rolls) and self._age < TUMBLE_SECONDS

    def skip(self) -> None:
        self.rolls, self._age = [], 0

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age > SECONDS:
            self.skip()

    def draw(self, ui: Ui, board: Rect, avoid: tuple[int, int]) -> None:
        """Draw in the corner of the board farthest from the pixel `avoid`. A card keeps its first corner."""
        if not self.rolls:
            return
        avoid = self._avoided = self._avoided or avoid
        pad, rolls = ui.px(12), [(roll, faces_of(roll)) for roll in self.rolls[-_MOST_ROLLS:]]
        beside = max((len(faces) for _, faces in rolls if len(faces) <= _BESIDE), default=0)
        gutter = beside * (ui.px(_FULL_SIZE) + ui.px(2)) + ui.px(8)
        widest = _WIDE if any(len(faces) > _BESIDE for _, faces in rolls) else 0
        room = board.inflate(-4 * pad, -4 * pad)
        width = min(max(ui.px(270) + gutter, ui.px(widest)), room.width)
        rows = [_lay_out(ui, roll, faces, width, gutter) for roll, faces in rolls]
        while len(rows) > 1 and sum(row.height for row in rows) + ui.line_height(18) > room.height:
            del rows[0]
        card = Rect(0, 0, width, sum(row.height for row in rows) + ui.line_height(18))
        card.x = room.x if avoid[0] > board.centerx else room.right - card.width
        card.y = room.y if avoid[1] > board.centery else room.bottom - card.height
        landed, y = not self.tumbling, card.y
        ui.box(card.inflate(2 * pad, 2 * pad), theme.PANEL, self.colour if landed else theme.LINE, 10)
        tumble = max(0, 1 - self._age / TUMBLE_SECONDS)
        for row in rows:
            for face, place in row.dice:
                draw_die(
                    ui, place + Vector2(card.x, y), row.size, face, forced=row.roll.forced, tumble=tumble
                )
            left, top = row.text_at
            for n, line in enumerate(row.lines if landed else [row.roll.label]):
                at = card.x + left, y + top + n * ui.line_height(SMALL + 1)
                ui.text(line, at, theme.TEXT, SMALL + 1, width=width - left)
            y += row.height
        if landed:
            ui.text(self.title, (card.centerx, y), self.colour, 18, bold=True, anchor="midtop", width=width)

    def _add(self, pending: list[Roll], title: str, good: bool) -> None:
        self.rolls, self.title, self.colour = self.rolls + pending, title, theme.GOOD if good else theme.BAD
        pending.clear()


def _lay_out(ui: Ui, roll: Roll, faces: list[DieFace], width: int, gutter: int) -> _CardRow:
    shown, beside = faces[:_MOST_DICE], len(faces) <= _BESIDE
    size = next(size for most, size in _SIZES if len(shown) <= most)
    lines = list(ui.lines(roll.text, width - gutter * beside, SMALL + 1))
    if (
        not beside and len(lines) > _MOST_LINES
    ):  # The middle only lists the dice again. The end has the result.
        lines[2:-2] = ["…"]
    if len(shown) < len(faces):
        lines.insert(0, f"and {len(faces) - len(shown)} more dice")
    pitch, text = ui.px(size) + ui.px(2), len(lines) * ui.line_height(SMALL + 1)
    if beside:
        height = max(ui.px(size), text) + ui.px(4)
        dice = [(face, Vector2(ui.px(size) / 2 + n * pitch, height / 2)) for n, face in enumerate(shown)]
        return _CardRow(roll, dice, size, lines, (gutter, (height - text) // 2), height)
    # Rows of equal length, so that fourteen dice are two sevens and not twelve and two.
    rows = -(-len(shown) // max(1, (width + ui.px(2)) // pitch))
    across = -(-len(shown) // rows)
    dice = [(face, Vector2(n % across + 0.5, n // across + 0.5) * pitch) for n, face in enumerate(shown)]
    top = rows * pitch + ui.px(4)
    return _CardRow(roll, dice, size, lines, (0, top), top + text + ui.px(6))
