"""A level's prompts: when each is due, and the banner that shows it."""

import re
from collections.abc import Iterator, Sequence
from math import dist

import pygame
from pygame import Rect

from footpad.sim import events as ev
from footpad.sim.queries.sides import as_one_side
from footpad.sim.setup.level import Prompt
from footpad.ui.board.sprites import sprite, stamp
from footpad.ui.history.session import SessionTurn
from footpad.ui.kit import layout, theme
from footpad.ui.kit.kept import Kept
from footpad.ui.kit.widgets import Ui
from footpad.ui.panels.noticing import is_hunted

_FLASH_SECONDS = 1.2
_SIZE = 16
_LONGEST = 600
_KEY = re.compile(r"(\{[a-z0-9-]+\})")
_URGENT, _DEEDS = ("start", "spotted", "alarm"), ("loot", "door", "takedown", "hide")
_FILL, _FLASH = (58, 46, 22), (150, 112, 36)


def is_due(prompt: Prompt, turn: SessionTurn) -> bool:
    if prompt.when == "near":
        steps = [e.end for e in turn.events if isinstance(e, ev.Moved) and e.who == turn.game.state.player.id]
        cells = (*steps, turn.game.state.player.at)
        return prompt.at is not None and any(dist(cell, prompt.at) <= prompt.radius for cell in cells)
    return prompt.when == "start" or prompt.when in _cues(as_one_side(turn.events, turn.game))


def _cues(events: Sequence[ev.Event]) -> Iterator[str]:
    for event in events:
        match event:
            case ev.Took(thing="loot"):
                yield "loot"
            case ev.Reacted(mood="suspicious" | "searching"):
                yield "suspected"
            case ev.Spotted(who=0):
                yield "spotted"
            case ev.WorkedDoor(who=0):
                yield "door"
            case ev.Handled(how="hide"):
                yield "hide"
            case ev.AlarmRose():
                yield "alarm"
            case ev.Acted(who=0, target=int(target)) if any(
                isinstance(e, ev.Afflicted) and e.who == target and e.condition in ("dead", "unconscious")
                for e in events
            ):
                yield "takedown"


class PromptBanner:
    """Each prompt comes once, and stays until the next. Rewinding brings back the earlier ones."""

    def __init__(self, history: Sequence[SessionTurn]) -> None:
        self._prompts = history[0].game.level.prompts
        self._warns = any(prompt.when == "spotted" for prompt in self._prompts)
        """The level has advice for the hunted, which advice on sneaking must not replace."""
        self._came: dict[int, int] = {}
        """For each prompt's number, the number of the turn that brought it."""
        self._put_off: dict[int, int] = {}
        """The same, for those that fell due during a hunt and wait for its end."""
        self._age, self._kept = 0.0, Kept[None]()
        self._measured: tuple[object, int] = None, 0
        for number, turn in enumerate(history if self._prompts else ()):
            self.notice(number, turn)

    def notice(self, number: int, turn: SessionTurn) -> bool:
        """Take in a turn that has just been played. Returns whether it brought a new prompt."""
        self._came = {n: came for n, came in self._came.items() if came < number}
        self._put_off = {n: fell for n, fell in self._put_off.items() if fell < number}
        waiting = ((n, prompt) for n, prompt in enumerate(self._prompts) if n not in self._came)
        due = [n for n, prompt in waiting if n in self._put_off or is_due(prompt, turn)]
        if self._warns and is_hunted(turn.game):
            self._put_off = {n: number for n in due if self._prompts[n].when in _DEEDS} | self._put_off
            due = [n for n in due if self._prompts[n].when in _URGENT]
        self._came |= dict.fromkeys(due, number)
        self._age = 0 if due else self._age
        return bool(due)

    def text(self, number: int) -> str:
        latest = max((came for came in self._came.values() if came <= number), default=None)
        return " ".join(self._prompts[n].text for n, came in self._came.items() if came == latest)

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, ui: Ui, board: Rect, number: int) -> Rect:
        """Draw across the top of the board, and return the area left for the map.

        The banner is as tall as the tallest prompt needs, so that the map does not jump between prompts.
        """
        if not self._prompts:
            return board
        text, glow = self.text(number), max(0, 1 - self._age / _FLASH_SECONDS)
        if (shape := (text, board, ui.scale, ui.keys.bindings, layout.current())) != self._measured[0]:
            texts = text, *(prompt.text for prompt in self._prompts[:20])
            rows = max(len(_rows(ui, each, board.width - ui.px(90))) for each in texts)
            self._measured = shape, min(rows * _line_height(ui) + 4 * ui.px(8), board.height // 2)
        strip = board.move_to(height=self._measured[1])
        self._kept.draw(ui, [strip], (text, glow), lambda ui: _draw_strip(ui, strip, text, glow))
        return Rect(board.x, strip.bottom, board.width, board.height - strip.height)


def _line_height(ui: Ui) -> int:
    return ui.line_height(_SIZE) + ui.px(2)


def _draw_strip(ui: Ui, strip: Rect, text: str, glow: float) -> None:
    ui.surface.fill(theme.NIGHT, strip)
    ui.spot(strip)
    if not text:
        return
    box, line = strip.inflate(-2 * ui.px(8), -2 * ui.px(8)), _line_height(ui)
    red, green, blue, _ = pygame.Color(_FILL).lerp(_FLASH, glow)
    ui.box(box, (red, green, blue), radius=8)
    pygame.draw.rect(ui.surface, theme.GOLD, box, 2 + round(3 * glow), ui.px(8))
    stamp(ui.surface, sprite("lamp", ui.px(40)), (box.x + ui.px(30), box.centery))
    shown = _rows(ui, text, strip.width - ui.px(90))[: box.height // line]
    for n, row in enumerate(shown):
        x, y = strip.x + ui.px(66), box.centery + (2 * n + 1 - len(shown)) * line // 2
        for piece in filter(None, _KEY.split(row)):
            if _is_key(ui, piece):
                x = ui.keycap(piece[1:-1], (x, y), size=_SIZE - 1).right
            else:
                x = ui.text(piece, (x, y), size=_SIZE, anchor="midleft").right


def keys_named(text: str) -> set[str]:
    """The actions whose keys a prompt shows."""
    return {piece[1:-1] for piece in _KEY.findall(text)}


def _is_key(ui: Ui, piece: str) -> bool:
    return bool(_KEY.fullmatch(piece) and ui.keys.label(piece[1:-1]))


def _rows(ui: Ui, text: str, width: int) -> list[str]:
    """Wrap a prompt into lines, counting each `{action}` as wide as its keycap."""

    def measure(word: str) -> int:
        pieces = _KEY.split(word)
        return sum(
            ui.keycap_width(p[1:-1], _SIZE - 1) if _is_key(ui, p) else ui.width(p, _SIZE) for p in pieces
        )

    rows, used = [""], 0
    for word in text[:_LONGEST].split():
        length = measure(word + " ")
        if used and used + length > width:
            rows, used = [*rows, ""], 0
        rows[-1], used = f"{rows[-1]}{word} ", used + length
    return [row.rstrip() for row in rows]
