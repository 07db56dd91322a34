"""A level's alarm ladder: the strip that says where it stands, and the banner that says it has risen."""

from collections.abc import Iterable

import pygame
from pygame import Rect

from footpad.sim.events import AlarmRose, Event
from footpad.sim.game import Game
from footpad.sim.queries.alarm import CAUSES, what_happens, what_raises
from footpad.text import how_many
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Ui
from footpad.ui.panels.tooltip import Row

STRIP_HEIGHT = 30
BANNER_SECONDS = 3.2
_FLASH_SECONDS = 0.9
_SOON_TICKS = 10
_MORE = "Point here for what raises it"
_WIDEST_PIP, _ALL_PIPS = 22, 110
_FILL, _FLASH = (64, 18, 22), (176, 40, 40)


def rung_colour(game: Game) -> theme.Colour:
    rung, top = game.state.world.alarm.rung, game.level.ladder.top
    return theme.MUTED if not rung else theme.BAD if rung == top else theme.MOODS["searching"]


def draw_ladder(ui: Ui, strip: Rect, game: Game, *, pointable: bool = False) -> None:
    """The rung, what the next one brings, and how long until time brings it."""
    level, alarm, y = game.level, game.state.world.alarm, strip.centery
    ladder, colour, right = level.ladder, rung_colour(game), strip.right - ui.px(14)
    ui.surface.fill(_FILL if alarm.rung == ladder.top else theme.CARD, strip)
    ui.spot(strip)
    x = ui.text("ALARM", (strip.x + ui.px(14), y), theme.MUTED, 10, bold=True, anchor="midleft").right
    x, pitch = x + ui.px(8), ui.px(min(_WIDEST_PIP, _ALL_PIPS / ladder.top))
    for number in range(ladder.top):
        pip = Rect(x, y - ui.px(6), pitch - ui.px(3), ui.px(12))
        ui.box(pip, colour if number < alarm.rung else theme.NIGHT, colour, radius=3)
        x += pitch
    name, most = ladder.name(alarm.rung), strip.width // 4
    x = ui.text(name, (x + ui.px(6), y), colour, bold=True, anchor="midleft", width=most).right + ui.px(18)
    if left := alarm.ticks_left:
        ink, text = theme.BAD if left <= _SOON_TICKS else theme.GOLD, f"Rises in {how_many(left, 'tick')}"
        right = ui.text(text, (right, y), ink, 13, bold=True, anchor="midright").left - ui.px(14)
    coming = "It can rise no higher."
    if (above := alarm.rung + 1) <= ladder.top:
        coming = f"Next: {what_happens(level, above) or ladder.name(above)}"
    size = SMALL if ui.width(coming, SMALL) <= right - x else 10
    lines = ui.lines(coming, max(1, right - x), size)
    for n, line in enumerate((lines[0], " ".join(lines[1:])) if lines[1:] else lines):
        middle = y + (2 * n - 1) * ui.px(6) * bool(lines[1:])
        ui.text(line, (x, middle), theme.TEXT, size, anchor="midleft", width=right - x)
    if pointable and x + ui.width(coming, SMALL) + ui.px(18) + ui.width(_MORE, SMALL) <= right:
        ui.text(_MORE, (right, y), theme.FAINT, SMALL, anchor="midright")


def about_ladder(game: Game) -> list[Row]:
    """Every rung, and what raises the alarm."""
    ladder, now = game.level.ladder, game.state.world.alarm.rung
    rows: list[Row] = [("The alarm never falls", theme.TEXT, True)]
    for number in range(1, ladder.top + 1):
        rows.append((f"{number}. {_rung(game, number)}", theme.BAD if number <= now else theme.TEXT, False))
    causes = what_raises(ladder)
    return [*rows, (f"It rises for: {causes}.", theme.MUTED, False)] if causes else rows


def _rung(game: Game, number: int) -> str:
    return ": ".join(filter(None, (game.level.ladder.name(number), what_happens(game.level, number))))


class AlarmBanner:
    """It never delays play."""

    def __init__(self) -> None:
        self._title = self._text = ""
        self._age = BANNER_SECONDS

    def show(self, events: Iterable[Event], game: Game) -> bool:
        """Start a banner if the alarm rose in these events. Returns whether it did."""
        level = game.level
        # A recording may be of a taller ladder than its level now has.
        rises = [each for each in events if isinstance(each, AlarmRose) and 0 < each.rung <= level.ladder.top]
        if rises:
            several = ". ".join(_rung(game, each.rung) for each in rises)
            changes = several if rises[1:] else what_happens(level, rises[0].rung)
            self._title, self._age = f"The alarm rises: {level.ladder.name(rises[-1].rung)}", 0
            self._text = f"{CAUSES[rises[0].cause]}. {theme.sentence(changes)}{'.' * bool(changes)}".strip()
        return bool(rises)

    def skip(self) -> None:
        self._age = BANNER_SECONDS

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, ui: Ui, board: Rect, avoid: tuple[int, int]) -> Rect:
        """Across the top of the board, or its foot if the pixel `avoid` is near the top.

        Returns the part of the board that it leaves clear.
        """
        if self._age >= BANNER_SECONDS:
            return board
        glow, pad, room = max(0, 1 - self._age / _FLASH_SECONDS), ui.px(10), board.width - ui.px(70)
        lines = ui.lines(self._text, room)
        width = min(room, max(ui.width(self._title, 20, True), *map(ui.width, lines))) + 4 * pad
        box = Rect(0, 0, width, ui.line_height(20) + len(lines) * ui.line_height() + 2 * pad)
        box.midtop = board.centerx, board.y + pad
        clear = board.move_to(height=board.bottom - box.bottom).move_to(y=box.bottom)
        if box.inflate(6 * pad, 6 * pad).collidepoint(avoid):
            box.bottom, clear.y = board.bottom - pad, board.y
        if glow:
            pygame.draw.rect(ui.surface, _FLASH, board, 1 + ui.px(9 * glow))
        red, green, blue, _ = pygame.Color(_FILL).lerp(_FLASH, glow)
        ui.box(box, (red, green, blue), theme.BAD, 8)
        at = box.centerx, box.y + pad
        for n, line in enumerate((self._title, *lines)):
            at = ui.text(line, at, size=14 if n else 20, bold=not n, anchor="midtop", width=room).midbottom
        return clear
