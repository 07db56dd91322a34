"""What the player could do now: each action with its exact odds, or the reason that it is not possible."""

from dataclasses import dataclass, replace

from footpad.rules.core.odds import Odds, odds
from footpad.rules.core.resolver import Action, Choice
from footpad.sim.actions import attempts, situations
from footpad.sim.actions.aiming import targets
from footpad.sim.game import Game
from footpad.sim.moves import READY_PREFIX, STANCES, Move
from footpad.sim.state.actor import SentryActor
from footpad.sim.state.stage import Impossible
from footpad.sim.verbs.acting import ticks_to_wait
from footpad.sim.verbs.table import EVERY_VERB, VERBS, action_word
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
    rules, player, action = game.rules, game.state.player, game.rules.action(move.verb)
    name, move = action.name, as_action(game, move)
    try:
        attempt = attempts.draft(game, player, move)
    except Impossible as reason:
        return Offer(move, action, refusal=str(reason))
    situation, target = attempt.situation, attempt.parties.target
    refusal = "you must let go first" if player.hands.gripping else attempt.refusal
    violent = action.kind != "other"
    return Offer(
        move,
        action,
        target.id if target else None,
        refusal,
        None if refusal else odds(rules, name, situation),
        situation.weapon.name if violent and action.armed else None,
        rules.choices(name, situation),
        not refusal and rules.needs_check(name, situation),
        ticks_to_wait(game, attempt),
    )


def readied_offers(game: Game) -> dict[int, Offer]:
    """By member: how each readied blow would go, if another struck now."""
    found = {}
    for member in game.state.actors.subjects:
        if (move := member.task.readied) and isinstance(move.target, int):
            blow = Offer(move, game.rules.action(move.verb), move.target)
            try:
                situation = attempts.draft_readied(game, member, move, game.ticks + 1).situation
                found[member.id] = replace(blow, odds=odds(game.rules, blow.action.name, situation))
            except Impossible as reason:
                found[member.id] = replace(blow, refusal=str(reason))
    return found


def offers(game: Game, target: int | None = None) -> list[Offer]:
    """Every action of the ruleset; those aimed at a creature, on this sentry or else the nearest."""
    if target is None:
        target = next((sentry.id for sentry in targets(game, game.state.player)), None)
    moves = []
    for action in game.rules.actions:
        if action.aim == "item":
            moves += [
                Move(action.name, item) for item in dict.fromkeys(game.state.player.inventory.items)
            ] or [Move(action.name)]
        elif action.aim != "entrance":
            moves.append(Move(action.name, target if action.aim == "creature" else None))
    return [offer(game, move) for move in moves]


def chores(game: Game) -> list[Move]:
    """The moves of the hands that are possible here under any ruleset, such as `shut`, `douse` and `drag`."""
    verbs = [verb for verb in VERBS if verb not in (*DIRECTIONS, *STANCES, *_AIMED, "wait")]
    return [Move(verb) for verb in verbs if is_verb(game, Move(verb))]


def legal_moves(game: Game) -> list[Move]:
    """Every move that is possible now, with stones thrown in the eight directions only."""
    verbs = [Move(verb) for verb in VERBS if verb not in _AIMED and verb != game.state.player.stance]
    verbs += [Move(verb, direction) for verb in _AIMED for direction in DIRECTIONS]
    moves: list[Move] = []
    sentries = targets(game, game.state.player)
    for action in game.rules.actions:
        if action.aim == "creature":
            moves += [Move(action.name, sentry.id) for sentry in sentries]
        elif action.aim == "cell":
            moves += [Move(action.name, direction) for direction in DIRECTIONS]
        elif action.aim == "item":
            moves += [Move(action.name, item) for item in dict.fromkeys(game.state.player.inventory.items)]
        else:
            moves.append(Move(action.name))
    actions = [move for move in (as_action(game, move) for move in moves) if game.refusal(move) is None]
    return [*(move for move in verbs if is_verb(game, move)), *actions, *party_moves(game)]


def party_moves(game: Game) -> list[Move]:
    """The possible moves that run a party: for each member, and each blow that could be readied in sight."""
    if not game.survey.sneaks_as_party:
        return []
    places = range(1, len(game.survey.members) + 1)
    moves = [
        Move(verb, n) for verb in ("control", "party-hold", "party-follow", "party-forward") for n in places
    ]
    sentries = targets(game, game.state.player)
    moves += [Move(READY_PREFIX + action.name, each.id) for action in game.rules.actions for each in sentries]
    return [move for move in (*moves, Move("leave")) if game.refusal(move) is None]


def is_verb(game: Game, move: Move) -> bool:
    """Whether a move is possible, and as one of the engine's verbs."""
    try:
        return move.verb in EVERY_VERB and not game.plan(move).rolled
    except Impossible:
        return False


def action_of(game: Game, move: Move) -> Action | None:
    """The ruleset's action that a move would be here. None for a verb, even if an action shares its name."""
    return game.rules.action(move.verb) if game.rules.offers(move.verb) and not is_verb(game, move) else None


def as_action(game: Game, move: Move) -> Move:
    """The move for an action, spelt so that a verb of the same name does not take its place."""
    if move.verb.lower() in EVERY_VERB and is_verb(game, replace(move, verb=move.verb.lower())):
        return replace(move, verb=action_word(move.verb))
    return move


def state_of(game: Game, sentry: SentryActor) -> str | None:
    """The word that the rules would have drawn over a sentry, if they give it one."""
    if sentry.down or not game.state.present:
        return None
    return game.rules.state(situations.for_action(game, game.state.player, sentry))
