"""Going back and forth along the run in play."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from footpad.sim.game import Game
from footpad.ui.history.session import Session, SessionTurn
from footpad.ui.history.tick_index import TickIndex
from footpad.ui.kit.widgets import Command, Ui
from footpad.ui.panels.timeline import Mark, draw_timeline, mark_of


class Rewinder:
    """Moves along a session's history, and calls back so that the place it arrives at can be shown.

    `on_step` gets the next turn, after one step forward. `on_jump` follows any other change of place.
    `on_inside` gets the game at a tick in the middle of a move.
    """

    def __init__(
        self,
        session: Session,
        *,
        on_step: Callable[[SessionTurn], object],
        on_jump: Callable[[], object],
        on_inside: Callable[[Game], object],
    ) -> None:
        self._session = session
        self._on_step, self._on_jump, self._on_inside = on_step, on_jump, on_inside
        self.inside: Game | None = None
        """The game at a tick in the middle of the next move, if one is on show. It cannot be played on."""
        self._marks: dict[int, Mark] = {}
        """The timeline's marks, by tick."""
        for turn in self._session.turns:
            self._mark(turn)

    @property
    def tick(self) -> int:
        return (self.inside or self._session.game).ticks

    def commands(self) -> Mapping[str, Command]:
        return {"rewind": partial(self._step, -1), "forward": partial(self._step, 1)}

    def notice(self, turn: SessionTurn) -> None:
        """Put a new turn's mark on the timeline, and drop the marks of any turns that it replaced."""
        if not self._session.future:
            since = self._session.history[-2].game.ticks
            self._marks = {tick: mark for tick, mark in self._marks.items() if tick <= since}
        self._mark(turn)

    def _mark(self, turn: SessionTurn) -> None:
        if mark := "forced" if turn.move and turn.move.reroll else mark_of(turn.events, turn.game):
            self._marks[turn.game.ticks] = mark

    def seek(self, number: int) -> None:
        """Go to the end of a turn. The opening is number 0."""
        session = self._session
        before = len(session.history)
        session.seek(number)
        if len(session.history) == before + 1:
            self._on_step(session.history[-1])
        elif len(session.history) != before or self.inside:
            self._on_jump()

    def seek_tick(self, tick: int) -> None:
        """Go to a tick. One in the middle of a move is only shown: play would go on from its start."""
        if tick == self.tick and self.inside:
            return
        index = TickIndex(self._session.turns)
        self.seek(index.turn_at(tick))
        if self._session.game.ticks < tick and self._session.future:
            self.inside = index.at(tick).game
            self._on_inside(self.inside)

    def _step(self, way: int) -> None:
        """Go one tick back or forward, or one move if that move took no time."""
        session = self._session
        number = len(session.history) - 1 + (max(way, 0) if self.inside else way)
        if 0 <= number < len(turns := session.turns):
            if abs(turns[number].game.ticks - self.tick) > 1:
                self.seek_tick(self.tick + way)
            else:
                self.seek(number)

    def draw(self, ui: Ui, track: Rect) -> None:
        last = (self._session.future or self._session.history)[-1].game.ticks
        draw_timeline(ui, track, self.tick, last, self._marks, self.seek_tick)
