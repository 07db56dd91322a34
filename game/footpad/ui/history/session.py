"""One run of a level: every move, and the game as it stood afterwards. It needs no window."""

from dataclasses import dataclass, replace

from footpad.sim.events import Event, Refused, Rolled
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.replay import playback as replay
from footpad.sim.setup.level import Level


@dataclass(frozen=True, slots=True)
class SessionTurn:
    """One entry of a run's history: a move, its events, and the game afterwards."""

    move: Move | None
    """None for the opening, and for a change of rules or creatures (see `game.level`)."""
    game: Game
    """The game after the move. Copy it before playing on it."""
    events: tuple[Event, ...] = ()

    @property
    def rolls(self) -> list[Rolled]:
        """The turn's rolls in which dice were thrown."""
        return [event for event in self.events if isinstance(event, Rolled) and event.roll.faces]


class Session:
    """A run that can be rewound. `history` holds the turns so far, beginning with the opening."""

    def __init__(self, game: Game) -> None:
        self.history = [SessionTurn(None, game)]
        self.future: list[SessionTurn] = []
        """The turns that were rewound. They are dropped when a different move is made."""
        self.rewound = False
        self.assisted = False
        """The planner has made one of its moves."""

    @classmethod
    def of(cls, playback: replay.Playback) -> "Session":
        session = cls(playback.games[0])
        for turn, game in zip(playback.replay.turns, playback.games[1:], strict=True):
            session.history.append(SessionTurn(turn.move, game, turn.events))
        return session

    @property
    def game(self) -> Game:
        return self.history[-1].game

    @property
    def turns(self) -> list[SessionTurn]:
        return self.history + self.future

    def play(self, move: Move) -> SessionTurn:
        """Play a move. One that raises or is refused is not added to the history."""
        game = self.game.copy()
        events = tuple(game.play(move if move.answers is not None else replace(move, answers=())))
        turn = SessionTurn(move, game, events)
        if game.ticks > self.game.ticks or not any(isinstance(event, Refused) for event in events):
            self._add(turn)
        return turn

    def change(self, level: Level) -> None:
        """Go on from this moment under another level's rules and creatures."""
        level.check_cast()
        self._add(SessionTurn(None, self.game.copy(level)))

    def seek(self, number: int) -> None:
        """Make this turn the last of the history. The opening is number 0."""
        turns, kept = self.turns, max(1, number + 1)
        self.rewound |= kept < len(self.history)
        self.history, self.future = turns[:kept], turns[kept:]

    def as_replay(self) -> replay.Replay:
        """The run up to now."""
        opening, turns = self.history[0].game, []
        level = opening.level
        for turn in self.history:
            if turn.move:
                changed, level = turn.game.level is not level, turn.game.level
                turns.append(
                    replay.PlayedMove(turn.move, turn.events, turn.game.ticks, level if changed else None)
                )
        return replay.Replay(opening.level, opening.seed, tuple(turns))

    def _add(self, turn: SessionTurn) -> None:
        retraced = turn.move and self.future and self.future[0].move == turn.move
        self.future = self.future[1:] if retraced else []
        self.history.append(turn)
