"""A recorded run, and playing it back: by the engine while that agrees, and by the record after that."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from footpad.dice.record import Roll
from footpad.errors import FootpadError
from footpad.sim import events as ev
from footpad.sim.actions.attempts import Decision
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.replay.narration import describe
from footpad.sim.replay.reenactment import reenact
from footpad.sim.setup.level import Level


@dataclass(frozen=True, slots=True)
class PlayedMove:
    """A move and what came of it. `level` is given if rules or creatures were changed just before it."""

    move: Move
    events: tuple[ev.Event, ...]
    ended: int
    """The tick on which it ended. The events cannot tell, since a tick may have none."""
    level: Level | None = None


@dataclass(frozen=True, slots=True)
class Replay:
    level: Level
    seed: int
    turns: tuple[PlayedMove, ...]
    trouble: str | None = None
    """Why the engine cannot check it here, such as a plug-in that is not loaded."""


@dataclass(frozen=True, slots=True)
class Divergence:
    """The first place where today's engine does not do what was recorded."""

    turn: int
    tick: int
    message: str


@dataclass(slots=True)
class Playback:
    """`games[0]` is the start, and `games[n + 1]` is how things stood after `replay.turns[n]`."""

    replay: Replay
    games: list[Game] = field(default_factory=list)
    divergence: Divergence | None = None


def record(level: Level, seed: int, moves: Iterable[Move]) -> Replay:
    """Play moves, and keep what happens."""
    game = Game(level, seed)
    turns = [
        PlayedMove(move, tuple(game.play(move)), game.ticks) for move in moves if game.result == "playing"
    ]
    return Replay(level, seed, tuple(turns))


def play_back(replay: Replay) -> Playback:
    playback = Playback(replay, [Game(replay.level, replay.seed)])
    if replay.trouble:
        playback.divergence = Divergence(0, 0, replay.trouble)
    for number, turn in enumerate(replay.turns):
        if playback.divergence is None:
            game, playback.divergence = _replay_move(playback.games[-1], number, turn)
        if playback.divergence is not None:
            game = playback.games[-1].copy(turn.level)
            reenact(game, turn.events, turn.ended)
        playback.games.append(game)
    return playback


def tick_by_tick(
    before: Game, events: Sequence[ev.Event], last_tick: int
) -> Iterator[tuple[Game, list[ev.Event]]]:
    """How things looked after each tick of one move, for drawing. Play on only from the end of a move."""
    game = before
    for tick in range(before.ticks + 1, last_tick + 1):
        game, happened = game.copy(), [e for e in events if max(e.tick, before.ticks + 1) == tick]
        reenact(game, happened, tick)
        yield game, happened


def _replay_move(before: Game, number: int, turn: PlayedMove) -> tuple[Game, Divergence | None]:
    """A move is replayed as its release played it, where that differs from today only by a mended fault."""
    game = before.copy(turn.level)
    if turn.ended == before.ticks and [type(event) for event in turn.events] == [ev.Refused]:
        return game, None  # It changed nothing, whether or not it would be refused today.
    if (divergence := _check(game, number, turn)) is None:
        return game, None
    game = before.copy(turn.level)
    game.first_release = True
    return game, divergence if _check(game, number, turn) else None


def _check(game: Game, number: int, turn: PlayedMove) -> Divergence | None:
    try:
        # A question that the record has no answer to takes its default, and the events will then differ.
        events = game.play(replace(turn.move, answers=turn.move.answers or None))
    except (FootpadError, Decision) as error:
        return Divergence(number, game.ticks, f"{turn.move} can no longer be played: {error}")
    for then, now in zip_longest(_substance(turn.events), _substance(events)):
        if then is None or now is None or then[0] != now[0]:
            was, new = (_tell(each[1], game) if each else "nothing more" for each in (then, now))
            tick = (then or now)[1].tick
            return Divergence(
                number, tick, f"At tick {tick} the recording has “{was}”, but the rules now give “{new}”."
            )
    return None


def _substance(events: Iterable[ev.Event]) -> Iterator[tuple[object, ev.Event]]:
    """Each event with what it must match. A change of wording is no divergence."""
    for event in events:
        match event:
            case ev.Said() | ev.Rolled(roll=Roll(faces=())):
                continue
            case ev.Rolled(tick, who, target, roll):
                dice = roll.faces, roll.thrown
                yield (tick, who, target, dice, roll.total, roll.target, roll.passed), event
            case ev.Reacted() | ev.Refused():
                yield replace(event, reason=""), event
            case _:
                yield event, event


def _tell(event: ev.Event, game: Game) -> str:
    fields = ", ".join(f"{key} {value}" for key, value in event.as_json().items() if key != "tick")
    return (describe(event, game) or fields).rstrip(".")
