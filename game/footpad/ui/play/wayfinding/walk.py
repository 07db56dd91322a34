"""Walks a route a move at a time, for as long as things go as it foresaw."""

from collections import deque
from collections.abc import Iterable

from footpad.planning.plan import Route
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev
from footpad.sim.events import PLAYER
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.sides import as_one_side
from footpad.studies.background.advice import Hint
from footpad.ui.history.session import SessionTurn

STEP_SECONDS = 0.13


class Walk:
    """If the route comes with a plan, each move is the plan's for how the dice have fallen."""

    def __init__(self, game: Game, route: Route, hint: Hint | None = None) -> None:
        self.hint = hint
        self.route, self.moves = route, deque(() if route.plan else route.moves)
        self._was_running, self._clock = game.state.player.stance == "run", STEP_SECONDS
        self.look_ahead(game)

    def look_ahead(self, game: Game) -> None:
        """Call after each move. Once it leaves `moves` empty, the walk is over."""
        if not self.moves and self.route.plan:
            self.moves += self.route.plan.moves(game)
        if not self.moves and game.state.player.stance == "run" and not self._was_running:
            self.moves.append(Move("walk"))  # or the player's own next step would be a loud surprise

    def is_upset_by(self, turn: SessionTurn) -> bool:
        """A hint may mean to make a noise or be noticed, so only what it did not foresee upsets it."""
        line = self.hint and self.hint.line
        news = [event for event in turn.events if not (line and line.foresaw([event]))]
        return bool(news) if line and not self.route.plan else upset(as_one_side(news, turn.game))

    def due(self, seconds: float) -> Move | None:
        self._clock += seconds
        if self._clock < STEP_SECONDS or not self.moves:
            return None
        self._clock = 0
        return self.moves.popleft()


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
