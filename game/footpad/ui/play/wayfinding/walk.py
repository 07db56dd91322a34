"""Walks a route a move at a time, for as long as things go as it foresaw."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence

from footpad.planning.plan import Route
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev
from footpad.sim.events import PLAYER
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.sides import as_one_side
from footpad.sim.replay.narration import describe
from footpad.space.cells import Cell
from footpad.studies.background.advice import Hint
from footpad.studies.background.beeline import onward
from footpad.text import how_many
from footpad.ui.history.session import SessionTurn
from footpad.ui.panels.noticing import who_notices

STEP_SECONDS = 0.13
SOMETHING_CHANGED = "Something has changed."
_STEPS_FORESEEN = 5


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


def warning(game: Game, moves: Sequence[Move], cells: Sequence[Cell]) -> str:
    """Why a walk along these cells should stop before these moves, and what to do. Empty if it need not.

    It stops where standing still is safe, if one step on neither walking nor standing would be.
    """
    if game.refusal(moves[0]) or _forces(game, moves[0]):
        return ""  # The way is barred, and trying it says how.
    first = ahead = sketch(game, moves)
    for _ in range(_STEPS_FORESEEN):
        more = onward(ahead.game, cells) if ahead.chance else []
        if not more or _forces(ahead.game, more[0]):
            break
        ahead = sketch(ahead.game, more)
    if ahead.chance or not _can_stay(game, ahead.game.ticks if ahead is not first else game.ticks + 1):
        return ""
    if ahead is not first and _can_stay(first.game, ahead.game.ticks):
        return ""
    who = who_notices(game, ahead.events) or "you would be noticed"
    when = "at the next step" if ahead is first else f"in {how_many(ahead.game.ticks - game.ticks, 'tick')}"
    remedy = "Crouch" if _can_creep(game, cells, ahead.game.state.player.at) else "Wait"
    return f"{who} {when}. {remedy}, go another way, or click the next cell to risk it"


def _can_creep(game: Game, cells: Sequence[Cell], goal: Cell) -> bool:
    """Whether crouching now might get the player as far as `goal` unnoticed."""
    if game.state.player.stance == "crouch" or game.refusal("crouch"):
        return False
    ahead = sketch(game, [Move("crouch")])
    for _ in range(2 * (_STEPS_FORESEEN + 1)):  # A running step was two cells.
        if not (ahead.chance and (more := onward(ahead.game, cells))):
            break
        ahead = sketch(ahead.game, more)
        if ahead.game.state.player.at == goal:
            break
    return bool(ahead.chance)


def _forces(game: Game, step: Move) -> bool:
    return game.refusal(Move("force", step.verb)) is None


def _can_stay(game: Game, until: int) -> bool:
    return bool(sketch(game, [Move("wait")] * (until - game.ticks), give_up=True).chance)


def upset(events: Iterable[ev.Event]) -> bool:
    """Whether something happened that the player should look at before going on."""
    return any(map(_upsets, events))


def _upsets(event: ev.Event) -> bool:
    match event:
        case ev.Checked(who=who, outcome=outcome):
            return (who == PLAYER) != (outcome == UNNOTICED)
        case ev.Reacted(mood=mood):
            return mood != "calm"
        case (
            ev.Acted(good=False) | ev.Spotted() | ev.Refused() | ev.Hurt() | ev.Discovered() | ev.AlarmRose()
        ):
            return True
    return False


def what_upset(turn: SessionTurn) -> str:
    """A sentence on the first thing in a turn that would stop a walk."""
    for event, ours in zip(turn.events, as_one_side(turn.events, turn.game), strict=True):
        if _upsets(ours) and isinstance(event, ev.Reacted):
            return f"{turn.game.name(event.who)} is {event.mood}."
        if _upsets(ours) and (text := describe(event, turn.game, plain=True)):
            return text
    return SOMETHING_CHANGED
