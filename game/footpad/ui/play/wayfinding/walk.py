"""Walks a route a move at a time, for as long as things go as it foresaw."""

from collections import deque
from collections.abc import Iterable

from footpad.planning.solver import Route
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.state import PLAYER

STEP_SECONDS = 0.13


class Walk:
    def __init__(self, game: Game, route: Route) -> None:
        self.route, self.moves = route, deque(route.moves)
        stances = [move.verb for move in route.moves if move.verb in ("walk", "crouch", "run")]
        if stances[-1:] == ["run"] and game.state.stance != "run":
            self.moves.append(Move("walk"))  # or the player's own next step would be a loud surprise
        self._clock = STEP_SECONDS

    def due(self, seconds: float) -> Move | None:
        self._clock += seconds
        if self._clock < STEP_SECONDS:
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
            case ev.Reacted(mood=mood) if mood != "calm":
                return True
    return False
