"""Tries a rule file's scripts before a game does, to find the mistakes that only running shows."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from footpad.dice.dice import Dice
from footpad.dice.exact import branches
from footpad.dice.seeded import SeededDice
from footpad.rules.core.creature import UNARMED, Creature
from footpad.rules.core.defined import Defined
from footpad.rules.core.memory import Mind, Minds
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.situation import Situation
from footpad.rules.scripts.vocabulary import CAUSES, FACTS

_PLAYS = 5


def try_scripts(rules: Ruleset, attacker: Creature, target: Creature) -> None:
    """Raises the first mistake. Memory is as it starts, and one key of the situation is varied at a time."""
    rules.takedown.hit_points(target)
    own = {action.name for each in rules.defined for action in each.actions}
    for situation in _situations(rules, Situation(attacker, target, (*attacker.weapons, UNARMED)[0])):
        if isinstance(rules.stealth, Defined):
            _try(partial(rules.sneak, situation))
        for name in (action.name for action in rules.actions if action.name in own):
            if rules.refusal(name, armed := rules.arm(name, situation)) is None:
                _try(partial(rules.resolve, name, armed))
    minds = Minds((), (Mind(0, attacker, ()),), (Mind(1, target, ()),))
    _try(partial(rules.each_round, minds))
    for cause in CAUSES:
        _try(partial(rules.given_away, minds, cause))


def _try(rule: Callable[[Dice], object]) -> None:
    branches(rule)
    for seed in range(_PLAYS):  # The odds pass over labels and notes.
        rule(SeededDice(seed))


def _situations(rules: Ruleset, textbook: Situation) -> Iterator[Situation]:
    triggers = sorted(rules.stealth.triggers) or [textbook.trigger]
    yield from (replace(textbook, trigger=trigger) for trigger in triggers)
    for key, words in FACTS.items():
        usual = getattr(textbook, key)
        values: tuple[Any, ...] = (not usual,) if isinstance(usual, bool) else words
        for value in values if key != "trigger" and any(each.uses(key) for each in rules.defined) else ():
            yield replace(replace(textbook, trigger=triggers[0]), **{key: value})
