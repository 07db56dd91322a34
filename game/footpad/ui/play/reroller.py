"""Playing the last move that took dice again, with new dice or with faces that the player types."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from footpad import limits
from footpad.errors import FootpadError
from footpad.sim.events import Rolled
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.history.session import Session
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Command
from footpad.ui.panels.die_faces import faces_to_force
from footpad.ui.panels.log_panel import LogLine, LogPanel
from footpad.ui.shell.shell import Shell

_ROLLS_LISTED = 8


def _listed(game: Game, rolled: Rolled) -> str:
    whose = f"{game.name(rolled.who)}, " * game.survey.sneaks_as_party
    return f"{whose}{rolled.roll.dice}:  {rolled.roll.text}"


class Reroller:
    """`seek` rewinds the session to a turn, by its number, and `play` makes a move from there."""

    def __init__(
        self,
        app: Shell,
        session: Session,
        log: LogPanel,
        *,
        seek: Callable[[int], object],
        play: Callable[[Move], object],
    ) -> None:
        self._app, self._session, self._log = app, session, log
        self._seek, self._play = seek, play

    def commands(self) -> Mapping[str, Command]:
        return {"reroll": self._reroll, "force": self._ask_faces}

    def _latest_roll(self) -> int | None:
        """The number of the last turn that took dice."""
        history = self._session.history
        number = next((n for n in range(len(history) - 1, 0, -1) if history[n].rolls), None)
        if number is None:
            self._app.toast("No dice have been rolled yet")
        return number

    def _reroll(self) -> None:
        if (number := self._latest_roll()) and (move := self._session.history[number].move):
            self._seek(number - 1)
            self._log.add([LogLine(self._session.game.ticks, "Rerolled.", theme.MIND)])
            self._play(replace(move, reroll=move.reroll + 1, forced=(), answers=None))

    def _ask_faces(self) -> None:
        if number := self._latest_roll():
            turn = self._session.history[number]
            rolled = [_listed(turn.game, each) for each in turn.rolls[:_ROLLS_LISTED]]
            rolled += [f"and {len(turn.rolls) - len(rolled)} more"] * (len(turn.rolls) > len(rolled))
            advice = "Type the faces that you want, in order. Too high a number gives the die's highest."
            faces = " ".join(str(face) for each in turn.rolls for face in faces_to_force(each.roll))
            title, text = f"Force the dice of tick {turn.rolls[0].tick}", "\n".join([*rolled, "", advice])
            self._app.push(TextDialog(self._app, title, text, faces, partial(self._force, number)))

    def _force(self, number: int, text: str) -> None:
        words, move = text.replace(",", " ").split(), self._session.history[number].move
        if not (
            0 < len(words) <= limits.DICE
            and all(re.fullmatch("-1|0|[1-9][0-9]{0,8}", word) for word in words)
        ):
            raise FootpadError("type whole numbers from 1 up, such as 20 6. A Fudge die takes -1, 0 or 1.")
        assert move
        forced = replace(move, forced=tuple(map(int, words)), answers=None)
        self._seek(number - 1)
        self._app.soon(partial(self._play, forced))  # It may ask a question, so this dialog shuts first.
