"""Rulesets made from one script, for the tests of rule files."""

from dataclasses import replace

from footpad.dice.dice import Dice
from footpad.formats.creature.creatures import creature_from_table
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.odds import odds
from footpad.rules.core.situation import Situation

SNEAK = creature_from_table(
    {"name": "Sneak", "srd5": {"hp": 9, "stealth": 3}, "house": {"prowl": 3}, "weapon": [{"name": "knife"}]}
)
GUARD = creature_from_table({"name": "Guard", "srd5": {"hp": 11, "perception": 2}, "traits": ["helmet"]})
TEXTBOOK = Situation(SNEAK, GUARD, SNEAK.weapons[0])


def table(sneak, **keys):
    return {"extends": "silent-takedown", "stealth": "mine", "define": {"mine": {"sneak": sneak, **keys}}}


def rules(sneak, **keys):
    return load_ruleset(table(sneak, **keys))


def outcomes(ruleset, action="sneak", **facts):
    return odds(ruleset, action, replace(TEXTBOOK, **facts)).outcomes


def roll_by_roll(rule):
    """The rule, made to branch on each roll that it plays with, and not on its own distribution."""

    def played(dice):
        dice.as_one_roll = lambda play, every: Dice.as_one_roll(dice, play, every)
        return rule(dice)

    return played
