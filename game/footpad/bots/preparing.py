"""Weighs a ruleset's actions on oneself, such as hiding, by what they do for the next stealth check."""

from fractions import Fraction
from typing import cast

from footpad.dice.exact import branches
from footpad.rules.core.odds import SNEAK, odds
from footpad.rules.core.resolver import UNNOTICED
from footpad.rules.core.situation import Situation
from footpad.sim.actions import attempts, situations
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.offers import as_action
from footpad.sim.state.actor import SentryActor
from footpad.space.cells import distance


def best_preparation(game: Game, sentries: list[SentryActor]) -> Move | None:
    """The action that most helps an approach to the nearest of these sentries, if any does."""
    player, rules = game.state.player, game.rules
    names = [
        a.name for a in rules.actions if a.aim == "self" and a.kind == "other" and not rules.ships(a.name)
    ]
    possible = [name for name in names if game.refusal(as_action(game, Move(name))) is None]
    if not (possible and sentries):
        return None
    nearest = min(sentries, key=lambda sentry: distance(player.at, sentry.at))
    check = situations.for_check(game, player, nearest, "approach", player.at)
    gain, name = max((_gain(game, name, check), name) for name in possible)
    return as_action(game, Move(name)) if gain > 0 else None


def _gain(game: Game, name: str, check: Situation) -> Fraction:
    """How much likelier it is that the action and then the check succeed, than the check alone."""
    attempt, known = attempts.draft(game, game.state.player, Move(name)), game.survey.memo("preparations")
    key = name, attempt.situation, check
    if key not in known:
        ways = branches(lambda dice: game.rules.resolve(name, attempt.situation, dice))
        after = sum(
            chance * _passes(game, check.after(result.effects))
            for result, chance in ways
            if result.outcome in attempt.action.good
        )
        known.keep(key, after - _passes(game, check), 2000)
    return cast(Fraction, known[key])


def _passes(game: Game, check: Situation) -> Fraction:
    return odds(game.rules, SNEAK, check).chance([UNNOTICED])
