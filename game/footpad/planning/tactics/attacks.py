"""Weighs the ruleset's takedowns and attacks against one sentry by their exact odds."""

from fractions import Fraction
from typing import NamedTuple, cast

from footpad.dice.exact import branches
from footpad.rules.core.effects import Fight
from footpad.rules.core.resolver import Action
from footpad.sim.actions import attempts
from footpad.sim.foresight.hopes import fells
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.actor import SentryActor


class AttackOdds(NamedTuple):
    """Of two blows, the greater is the better."""

    fells: Fraction
    """The chance that it leaves the target dead or unconscious."""
    succeeds: Fraction
    """The chance of any outcome that the rules call good."""
    action: str


def violent_actions(game: Game) -> list[Action]:
    return [action for action in game.rules.actions if action.kind != "other" and action.aim == "creature"]


def blows(game: Game, sentry: SentryActor) -> list[AttackOdds]:
    """Every blow that is possible on this sentry now."""
    drafts = (
        attempts.draft(game, game.state.player, Move(action.name, sentry.id))
        for action in violent_actions(game)
    )
    return [_weigh(game, draft) for draft in drafts if draft.refusal is None]


def _weigh(game: Game, attempt: attempts.Attempt) -> AttackOdds:
    action, situation, known = attempt.action, attempt.situation, game.survey.memo("blows")
    key = action.name, situation
    if key not in known:
        ways = branches(lambda dice: game.rules.resolve(action.name, situation, dice))
        good = [(result.effects, chance) for result, chance in ways if result.outcome in action.good]
        left = game.rules.takedown.hit_points(situation.target) - situation.wounds
        # A blow that starts a fight has still felled its target.
        felling = (c for effects, c in good if fells([e for e in effects if not isinstance(e, Fight)], left))
        blow = AttackOdds(sum(felling, Fraction(0)), sum((c for _, c in good), Fraction(0)), action.name)
        known.keep(key, blow, 1000)
    return cast(AttackOdds, known[key])
