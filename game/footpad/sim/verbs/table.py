"""Which verb each word of a move stands for."""

from footpad.errors import FootpadError, unknown
from footpad.rules.core.ruleset import ACTION_PREFIX, Ruleset
from footpad.sim.moves import READY_PREFIX, Move
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs import acting, forcing, handling, leading, orders, walking
from footpad.sim.verbs.plan import MovePlan, Verb
from footpad.space.cells import DIRECTIONS

VERBS: dict[str, Verb] = {
    **dict.fromkeys(DIRECTIONS, walking.plan_step),
    "wait": orders.plan_wait,
    **{stance: orders.take_stance(stance) for stance in walking.GAITS},
    "party-follow": orders.give_order("follow"),
    "party-hold": orders.give_order("hold"),
    "open": handling.plan_door,
    "shut": handling.plan_door,
    "force": forcing.plan_force,
    "douse": handling.plan_douse,
    "throw": handling.plan_throw,
    "peek": handling.plan_peek,
    "face": handling.plan_face,
    "drag": handling.plan_drag,
    "drop": handling.plan_drop,
    "hide": handling.plan_hide,
    "hold": handling.plan_hold,
    "let-go": handling.plan_let_go,
    "surrender": orders.plan_surrender,
}

PARTY_VERBS: dict[str, Verb] = {
    "control": leading.plan_control,
    "party-forward": leading.plan_forward,
    "leave": leading.plan_leave,
}
"""Kept apart, since a lone sneak never has them."""

EVERY_VERB = VERBS | PARTY_VERBS
_KEEP_GRIP = ("wait", "hold", "let-go")


def check_verb(rules: Ruleset, verb: str) -> None:
    """Refuse a word that could never be a move under these rules."""
    if verb not in EVERY_VERB and not rules.offers(verb.removeprefix(READY_PREFIX)):
        raise FootpadError(unknown("move", verb, [*EVERY_VERB, *(action.name for action in rules.actions)]))


def plan(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    """Plan any move, or raise Impossible with the reason.

    A ruleset's action may share a name with a verb. The word then means the verb wherever that is possible,
    and otherwise the action.
    """
    if verb := EVERY_VERB.get(move.verb):
        try:
            planned = verb(stage, actor, move)
        except Impossible:
            if not stage.rules.offers(move.verb):
                raise
            planned = acting.plan_action(stage, actor, move)
    else:
        check_verb(stage.rules, move.verb)
        readies = move.verb.startswith(READY_PREFIX)
        planned = (leading.plan_ready if readies else acting.plan_action)(stage, actor, move)
    if actor.hands.gripping is None or not planned.ticks or (move.verb in _KEEP_GRIP and not planned.rolled):
        return planned
    raise Impossible("you must let go first")


def action_word(name: str) -> str:
    """The word that always means the ruleset's action of this name, even if a verb has the name too."""
    return ACTION_PREFIX + name if name.lower() in EVERY_VERB else name
