"""Walks a route a move at a time, for as long as things go as it foresaw."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable

from footpad.planning.plan import Route
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev
from footpad.sim.events import PLAYER
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.sides import as_one_side
from footpad.space.cells import Cell
from footpad.studies.background.advice import Hint
from footpad.studies.background.beeline import onward
from footpad.ui.history.session import SessionTurn

STEP_SECONDS = 0.13


class Walk(ABC):
    hint: Hint | None = None

    def __init__(self) -> None:
        self.moves, self._clock = deque[Move](), STEP_SECONDS

    @abstractmethod
    def look_ahead(self, game: Game) -> None:
        """Call after each move. Once it leaves `moves` empty, the walk is over."""

    def is_upset_by(self, turn: SessionTurn) -> bool:
        return upset(as_one_side(turn.events, turn.game))

    def due(self, seconds: float) -> Move | None:
        self._clock += seconds
        if self._clock < STEP_SECONDS or not self.moves:
            return None
        self._clock = 0
        return self.moves.popleft()


class OwnWalk(Walk):
    """Along a beeline. The player chose where, when and how fast."""

    def __init__(self, game: Game, cells: tuple[Cell, ...]) -> None:
        super().__init__()
        self.cells = cells
        self.look_ahead(game)

    def look_ahead(self, game: Game) -> None:
        if not self.moves:
            self.moves += onward(game, self.cells)


class PlannedWalk(Walk):
    """If the route comes with a plan, each move is the plan's for how the dice have fallen."""

    def __init__(self, game: Game, route: Route, hint: Hint | None = None) -> None:
        super().__init__()
        self.route, self.hint, self._was_running = route, hint, game.state.player.stance == "run"
        self.moves += () if route.plan else route.moves
        self.look_ahead(game)

    def look_ahead(self, game: Game) -> None:
        if not self.moves and self.route.plan:
            self.moves += self.route.plan.moves(game)
        if not self.moves and game.state.player.stance == "run" and not self._was_running:
            self.moves.append(Move("walk"))  # or the player's own next step would be a loud surprise

    def is_upset_by(self, turn: SessionTurn) -> bool:
        """A hint may mean to make a noise or be noticed, so only what it did not foresee upsets it."""
        line = self.hint and self.hint.line
        news = [event for event in turn.events if not (line and line.foresaw([event]))]
        return bool(news) if line and not self.route.plan else upset(as_one_side(news, turn.game))


def blunders(game: Game, moves: Iterable[Move]) -> bool:
    """Whether these moves are sure to be noticed, when standing still is not."""
    moves = list(moves)
    if game.refusal(moves[0]) or game.refusal(Move("force", moves[0].verb)) is None:
        return False  # The way is barred, and trying it says how.
    return not sketch(game, moves).chance and bool(sketch(game, [Move("wait")]).chance)


def upset(events: Iterable[ev.Event]) -> bool:
    """Whether something happened that the player should look at before going on."""
    for event in events:
        match event:
            case ev.Checked(who=who, outcome=outcome) if (who == PLAYER) != (outcome == UNNOTICED):
                return True
            case ev.Acted(good=False) | ev.Spotted() | ev.Refused() | ev.Hurt() | ev.Discovered():
                return True
            case ev.AlarmRose():
                return True
            case ev.Reacted(mood=mood) if mood != "calm":
                return True
    return False
