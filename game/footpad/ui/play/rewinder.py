"""Going back and forth along the run in play, and trying its dice again."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from footpad import limits
from footpad.errors import FootpadError
from footpad.sim.game import Game
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.history.session import SessionTurn
from footpad.ui.history.tick_index import TickIndex
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Command, Ui
from footpad.ui.panels.log_panel import LogLine
from footpad.ui.panels.timeline import Mark, draw_timeline, mark_of

if TYPE_CHECKING:
    from footpad.ui.play.scene import PlayScene

_ROLLS_LISTED = 8


class Rewinder:
    def __init__(self, scene: "PlayScene") -> None:
        self._scene = scene
        self.inside: Game | None = None
        """A tick within the next move, if one is on show. It is only to look at."""
        self._marks: dict[int, Mark] = {}
        """By tick."""
        for turn in scene.session.turns:
            self._mark(turn)

    @property
    def tick(self) -> int:
        return (self.inside or self._scene.game).ticks

    def commands(self) -> Mapping[str, Command]:
        return {
            "rewind": partial(self._step, -1),
            "forward": partial(self._step, 1),
            "reroll": self._reroll,
            "force": self._ask_faces,
        }

    def notice(self, turn: SessionTurn) -> None:
        """Mark a turn that has just joined the history, in place of any that it replaced."""
        if not self._scene.session.future:
            since = self._scene.session.history[-2].game.ticks
            self._marks = {tick: mark for tick, mark in self._marks.items() if tick <= since}
        self._mark(turn)

    def _mark(self, turn: SessionTurn) -> None:
        if mark := "forced" if turn.move and turn.move.reroll else mark_of(turn.events):
            self._marks[turn.game.ticks] = mark

    def seek(self, number: int) -> None:
        scene, session = self._scene, self._scene.session
        before = len(session.history)
        session.seek(number)
        if len(session.history) == before + 1:
            scene.refresh(session.history[-1])
        elif len(session.history) != before or self.inside:
            scene.way.walk, scene.real_time = None, False
            self.show_afresh()

    def show_afresh(self) -> None:
        """Show the end of the history, with nothing left over from what was shown before."""
        scene = self._scene
        scene.view.effects.clear()
        scene.rolls.skip()
        scene.refresh()
        scene.log.retell(scene.session.history, scene.queries.unseen)

    def seek_tick(self, tick: int) -> None:
        """Play can go on only between moves, so inside one the history stops at that move's start."""
        if tick == self.tick and self.inside:
            return
        scene, index = self._scene, TickIndex(self._scene.session.turns)
        self.seek(index.turn_at(tick))
        if scene.game.ticks < tick and scene.session.future:
            self.inside, scene.aiming, scene.real_time = index.at(tick).game, None, False
            scene.way.stop()
            scene.way.drop_advice()
            scene.view.show(self.inside)

    def leave_move(self) -> None:
        """Go back to the start of the move that is partly on show, if any."""
        if self.inside:
            self.show_afresh()

    def _step(self, way: int) -> None:
        """By a tick, or by a move if that takes no time."""
        session = self._scene.session
        number = len(session.history) - 1 + (max(way, 0) if self.inside else way)
        if 0 <= number < len(turns := session.turns):
            if abs(turns[number].game.ticks - self.tick) > 1:
                self.seek_tick(self.tick + way)
            else:
                self.seek(number)

    def draw(self, ui: Ui, area: Rect) -> None:
        scene, session = self._scene, self._scene.session
        labels = {"rewind": "Rewind", "forward": "Forward", "reroll": "Reroll", "force": "Force"}
        buttons = [scene.key_button(label, action) for action, label in labels.items()]
        width = ui.row_width(buttons)
        ui.buttons(area.move_to(width=width), buttons)
        last = (session.future or session.history)[-1].game.ticks
        track = Rect(area.x + width, area.y, area.width - width, area.height)
        draw_timeline(ui, track, self.tick, last, self._marks, self.seek_tick)

    def _latest_roll(self) -> int | None:
        """The number of the last turn that took dice."""
        history = self._scene.session.history
        number = next((n for n in range(len(history) - 1, 0, -1) if history[n].rolls), None)
        if number is None:
            self._scene.app.toast("No dice have been rolled yet")
        return number

    def _reroll(self) -> None:
        if (number := self._latest_roll()) and (move := self._scene.session.history[number].move):
            self.seek(number - 1)
            self._scene.log.add([LogLine(self._scene.game.ticks, "Rerolled.", theme.MIND)])
            self._scene.play(replace(move, reroll=move.reroll + 1, forced=(), answers=None))

    def _ask_faces(self) -> None:
        if number := self._latest_roll():
            turn = self._scene.session.history[number]
            rolled = [f"{each.roll.dice}:  {each.roll.text}" for each in turn.rolls[:_ROLLS_LISTED]]
            advice = "Type the faces that you want, in order. Too high a number gives the die's highest."
            faces = " ".join(str(abs(face)) for each in turn.rolls for face in each.roll.faces)
            title, text = f"Force the dice of tick {turn.rolls[0].tick}", "\n".join([*rolled, "", advice])
            self._scene.app.push(
                TextDialog(self._scene.app, title, text, faces, partial(self._force, number))
            )

    def _force(self, number: int, text: str) -> None:
        words, move = text.replace(",", " ").split(), self._scene.session.history[number].move
        if not (
            0 < len(words) <= limits.DICE and all(re.fullmatch("[1-9][0-9]{0,8}", word) for word in words)
        ):
            raise FootpadError("type whole numbers from 1 up, such as 20 6.")
        assert move
        forced = replace(move, forced=tuple(map(int, words)), answers=None)
        self.seek(number - 1)
        self._scene.app.soon(
            partial(self._scene.play, forced)
        )  # it may ask a question, after this dialog shuts
