"""What the player could do now: each action with its exact odds, or the reason that it is not possible."""

from dataclasses import dataclass

from footpad.rules.core.odds import Odds, odds
from footpad.rules.core.resolver import Action, Choice
from footpad.sim.actions import attempts, situations
from footpad.sim.game import Game
from footpad.sim.moves import STANCES, Move
from footpad.sim.state.stage import Impossible
from footpad.sim.state.state import SentryActor
from footpad.sim.verbs.table import VERBS
from footpad.space.cells import DIRECTIONS

_AIMED = ("peek", "face", "throw")


@dataclass(frozen=True, slots=True)
class Offer:
    """One row of the action panel. It has either odds or a refusal."""

    move: Move
    action: Action
    target: int | None = None
    refusal: str | None = None
    odds: Odds | None = None
    weapon: str | None = None
    choices: tuple[Choice, ...] = ()
    rolls_stealth: bool = False
    wait: int = 0
    """Ticks that will pass first, because the player has attacked this round."""


def offer(game: Game, move: Move) -> Offer:
    """The odds of one of the ruleset's actions, with the move's target, weapon and choices."""
    rules, state, action = game.rules, game.state, game.rules.action(move.verb)
    try:
        attempt = attempts.draft(game, move)
    except Impossible as reason:
        return Offer(move, action, refusal=str(reason))
    situation, target = attempt.situation, attempt.parties.target
    refusal = "you must let go first" if state.gripping else attempt.refusal
    violent = action.kind != "other"
    return Offer(
        move,
        action,
        target.id if target else None,
        refusal,
        None if refusal else odds(rules, move.verb, situation),
        situation.weapon.name if violent and action.armed else None,
        rules.choices(move.verb, situation),
        not refusal and rules.needs_check(move.verb, situation),
        max(0, state.player.ready_at - state.tick - 1) if violent else 0,
    )


def offers(game: Game, target: int | None = None) -> list[Offer]:
    """Every action of the ruleset; those aimed at a creature, on this sentry or else the nearest."""
    if target is None:
        target = next((sentry.id for sentry in attempts.targets(game)), None)
    moves = []
    for action in game.rules.actions:
        if action.aim == "item":
            moves += [Move(action.name, item) for item in dict.fromkeys(game.state.items)] or [
                Move(action.name)
            ]
        elif action.aim != "entrance":
            moves.append(Move(action.name, target if action.aim == "creature" else None))
    return [offer(game, move) for move in moves]


def chores(game: Game) -> list[Move]:
    """The moves of the hands that are possible here under any ruleset, such as `shut`, `douse` and `drag`."""
    verbs = [verb for verb in VERBS if verb not in (*DIRECTIONS, *STANCES, *_AIMED, "wait")]
    return [Move(verb) for verb in verbs if game.refusal(Move(verb)) is None]


def legal_moves(game: Game) -> list[Move]:
    """Every move that is possible now, with stones thrown in the eight directions only."""
    moves = [Move(verb) for verb in VERBS if verb not in _AIMED and verb != game.state.stance]
    moves += [Move(verb, direction) for verb in _AIMED for direction in DIRECTIONS]
    sentries = attempts.targets(game)
    for action in game.rules.actions:
        if action.aim == "creature":
            moves += [Move(action.name, sentry.id) for sentry in sentries]
        elif action.aim == "cell":
            moves += [Move(action.name, direction) for direction in DIRECTIONS]
        elif action.aim == "item":
            moves += [Move(action.name, item) for item in dict.fromkeys(game.state.items)]
        else:
            moves.append(Move(action.name))
    return [move for move in moves if game.refusal(move) is None]


def state_of(game: Game, sentry: SentryActor) -> str | None:
    """The word that the rules would have drawn over a sentry, if they give it one."""
    if sentry.down or not game.state.present:
        return None
    return game.rules.state(situations.for_action(game, game.state.player, sentry))
