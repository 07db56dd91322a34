"""A game in play, as a script holds it. Moves are the words that `footpad run` takes."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor
from pathlib import Path
from typing import TYPE_CHECKING, Self

from footpad.api import arguments
from footpad.api.levels import Level, load_level
from footpad.api.results import Odds
from footpad.errors import FootpadError
from footpad.formats.files.inputs import check_outputs, tracking_inputs
from footpad.sim import game as engine
from footpad.sim.foresight.preview import preview
from footpad.sim.moves import READY_PREFIX, Move, parse_move, parse_moves
from footpad.sim.queries.offers import legal_moves, offer
from footpad.sim.queries.roll_call import roll_call
from footpad.sim.replay.playback import record
from footpad.sim.verbs.table import check_verb

if TYPE_CHECKING:
    import numpy as np


class Game:
    """The same level, seed and moves give the same events on every machine."""

    def __init__(self, level: Level | str | Path, seed: int = 0) -> None:
        self.level = load_level(level)
        self._game = engine.Game(self.level._level, arguments.rounded_down("seed", seed))
        self._moves: list[Move] = []

    @property
    def result(self) -> str:
        """`playing`, `escaped`, `captured` or `dead`."""
        return self._game.result

    @property
    def ghost(self) -> bool:
        """Whether it is won, with no check failed and no sentry disturbed or touched."""
        return self._game.ghost

    @property
    def quiet(self) -> bool:
        """Whether it is won, with nobody spotted, no bell rung and no fight begun."""
        return self._game.quiet

    @property
    def ticks(self) -> int:
        return self._game.ticks

    @property
    def at(self) -> tuple[int, int]:
        """The player's cell; in a party, that of the member who is controlled."""
        return self._game.state.player.at

    @property
    def sentries(self) -> list[dict[str, object]]:
        """For each sentry: its `number`, `name`, `at`, `facing`, `mood`, `mode` and `conditions`."""
        return [
            {"number": s.id, "name": self._game.name(s.id), "at": s.at, "facing": s.facing}
            | {"mood": s.mood, "mode": s.brain.mode, "conditions": tuple(s.conditions)}
            for s in self._game.state.sentries
        ]

    @property
    def members(self) -> list[dict[str, object]]:
        """For the level's own character and each ally: its `place`, `number`, `name`, `at`, `hit_points`,
        `conditions` and `order`, whether it is `controlled`, and whether it has `left`.
        """
        return [member._asdict() for member in roll_call(self._game)]

    def step(self, moves: str | Sequence[str]) -> list[dict[str, object]]:
        """Make a move, or several in a list or parted by spaces. Events are as in `footpad run --json`."""
        events = []
        for move in self._read(moves):
            # A script may fail in mid-tick, and must leave the game as it was.
            game = self._game.copy() if self._game.rules.defined else self._game
            events += game.play(move)
            self._game = game
            self._moves.append(move)
        return [event.as_json() for event in events]

    def copy(self) -> Self:
        """An independent game at the same moment, with the same dice to come."""
        twin = object.__new__(type(self))
        twin.level, twin._game, twin._moves = self.level, self._game.copy(), self._moves.copy()
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def legal_moves(self) -> list[str]:
        """Every move that is possible now. Stones are listed only in the eight directions."""
        return [str(move) for move in legal_moves(self._game)]

    def odds(self, move: str) -> Odds:
        """The exact odds of one of the ruleset's actions, here and now. It may have `ready.` before it."""
        asked = parse_move(arguments.text("move", move, "a word, such as 'takedown:1'"))
        found = offer(self._game, replace(asked, verb=asked.verb.removeprefix(READY_PREFIX)))
        if found.odds is None:
            raise FootpadError(f"{move} is not possible: {found.refusal}.")
        return Odds(found.action.name, found.odds.outcomes, found.odds.figures)

    def chance(self, moves: str | Sequence[str]) -> Fraction:
        """The chance that these moves, from here, go unnoticed. It is exact while no sentry uses dice."""
        ahead = preview(self._game, self._read(moves))
        if not ahead.complete:
            least = floor(ahead.chance * 10_000) / 10_000
            raise FootpadError(
                f"the dice can fall too many ways to follow. The chance is at least {least:.2%}."
            )
        return ahead.chance

    def render(self, cell: int = 24) -> "np.ndarray":
        """The board as [row, column, RGB] bytes, at `cell` pixels a cell. It needs no display."""
        from footpad.ui.pictures.stills import as_array

        return as_array(self._game, arguments.rounded_down("cell", cell))

    def save_replay(self, path: str | Path) -> None:
        """Write the moves so far as a replay. It refuses to replace a file that the level was read from."""
        from footpad.formats.replays import save_replay

        target = Path(arguments.path("path", path, "a path"))
        with tracking_inputs(self.level._inputs):
            check_outputs(target)
        save_replay(record(self._game.level, self._game.seed, self._moves), target)

    def __repr__(self) -> str:
        return f"<Game of {self.level.name!r}: {self.result} at tick {self.ticks}>"

    def _repr_png_(self) -> bytes:
        from footpad.ui.pictures.stills import as_png

        return as_png(self._game)

    def _read(self, moves: str | Sequence[str]) -> list[Move]:
        if not isinstance(moves, str):
            words = arguments.items("moves", moves, "words, such as 'e ne wait', or a list of them")
            moves = " ".join(arguments.text("each move", word, "a word, such as 'ne'") for word in words)
        script = parse_moves(moves)
        for move in script:
            check_verb(self._game.rules, move.verb)
        return script
