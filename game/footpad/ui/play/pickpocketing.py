"""Whether the rules let a pocket be picked. An action does not declare its effects, so each is tried."""

from collections.abc import Iterable
from functools import partial

from footpad.dice.exact import counted_branches
from footpad.errors import FootpadError
from footpad.rules.core.creature import UNARMED
from footpad.rules.core.effects import Deed, Effect, Later
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.situation import Situation
from footpad.sim.game import Game


def could_pick_pocket(game: Game, number: int) -> bool:
    """Whether some action that is no blow might empty this sentry's pocket, from hiding just behind it."""
    player, sentry = game.state.player, game.body(number)
    memory = game.recollect(player, sentry)
    behind = Situation(game.creature(player), game.creature(sentry), UNARMED, trigger="action", memory=memory)
    tricks = (each.name for each in game.rules.actions if each.kind == "other" and each.aim == "creature")
    return any(_might_pick(game.rules, action, behind) for action in tricks)


def _might_pick(rules: Ruleset, action: str, situation: Situation) -> bool:
    try:
        armed = rules.arm(action, situation)
        ways = [] if rules.refusal(action, armed) else counted_branches(partial(rules.resolve, action, armed))
    except FootpadError:  # The action panel tells of a rule's mistake, if it comes up in play.
        return False
    return any(_picks(result.effects) for result, _, _ in ways)


def _picks(effects: Iterable[Effect]) -> bool:
    return any(_picks(e.effects) if isinstance(e, Later) else e == Deed("pick-pocket") for e in effects)
