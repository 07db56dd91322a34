"""Plays a run's moves again under other rules, and finds where the two runs first differ."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from footpad.sim.events import Acted
from footpad.sim.game import Game
from footpad.sim.moves import READY_PREFIX, Move
from footpad.sim.queries.offers import action_of, as_action, offer
from footpad.sim.setup.level import Level
from footpad.sim.state.actor import SentryActor
from footpad.ui.board.motion import bodies
from footpad.ui.history.session import SessionTurn


def rerun(turns: Sequence[SessionTurn], level: Level) -> list[SessionTurn]:
    """Play these turns' moves on another level, from the same seed.

    The result has as many turns. Those that come after the game has ended are empty.
    """
    others = [SessionTurn(None, Game(level, turns[0].game.seed))]
    for before, turn in pairwise(turns):
        game = others[-1].game.copy()
        move = _translated(before.game, turn, game) if game.result == "playing" else None
        others.append(SessionTurn(move, game, tuple(game.play(move)) if move else ()))
    return others


def _translated(before: Game, turn: SessionTurn, game: Game) -> Move | None:
    """A turn's move for another ruleset. An action that it lacks becomes the first possible one like it."""
    move, actions = turn.move, game.rules.actions
    if move and move.verb.startswith(READY_PREFIX):
        return _readied(move, turn.game, game)
    if move is None or not (was := action_of(before.copy(turn.game.level), move)):
        return move
    if game.rules.offers(move.verb):
        return as_action(game, replace(move, answers=None))
    struck = (
        event.target
        for event in turn.events
        if isinstance(event, Acted) and event.who == game.state.player.id
    )
    target = next(struck, None) if move.target is None else move.target
    alike = (Move(each.name, target) for each in actions if (each.kind, each.aim) == (was.kind, was.aim))
    return next((as_action(game, each) for each in alike if not offer(game, each).refusal), Move("wait"))


def _readied(move: Move, played: Game, game: Game) -> Move | None:
    """A readied blow need not be possible yet, so one that the rules lack becomes their first of its kind."""
    was = played.rules.action(move.verb.removeprefix(READY_PREFIX))
    names = [each.name for each in game.rules.actions if (each.kind, each.aim) == (was.kind, was.aim)]
    if was.name in names:
        return move
    return Move(READY_PREFIX + names[0], move.target) if names else None


def standings(game: Game) -> dict[int, str]:
    """Each actor's state and cell in words, by number. Hit points are left out: rulesets differ on them."""
    told = dict.fromkeys(game.survey.members, "out") if game.state.present else {}
    told |= {sentry.id: "not yet here" for sentry in game.state.sentries}
    for body in bodies(game):
        mood = [body.mood] if isinstance(body, SentryActor) and not body.down else []
        ending = [game.result] if body is game.state.player and game.result != "playing" else []
        words = [*sorted(body.conditions), *["hurt"] * bool(body.wounds and not body.down), *mood, *ending]
        told[body.id] = f"{', '.join(words)} at {body.at[0]},{body.at[1]}".strip()
    return told


def differing(left: Game, right: Game) -> list[int]:
    """The numbers of the actors whose standings differ between two games."""
    theirs = standings(right)
    return [number for number, standing in standings(left).items() if standing != theirs[number]]


def parting(left: Sequence[SessionTurn], right: Sequence[SessionTurn]) -> int | None:
    """The number of the first turn after which any actor's standing differs, or None."""
    return next(
        (n for n, (a, b) in enumerate(zip(left, right, strict=True)) if differing(a.game, b.game)), None
    )
