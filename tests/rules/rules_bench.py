"""Poses a question to a ruleset the way `footpad odds --set` does."""

from dataclasses import replace
from pathlib import Path

from footpad.dice.seeded import SeededDice
from footpad.formats.creature.creatures import load_creature
from footpad.formats.options.overrides import Overrides
from footpad.formats.options.settings import parse_settings
from footpad.formats.ruleset.question import pose
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.odds import odds

EXAMPLE = Path(__file__).parents[2] / "docs/examples/two_dice.py"


class Bench:
    def __init__(
        self, ruleset, action, settings="", *, attacker="commoner", target="commoner", stealth=None, **facts
    ):
        words = tuple(settings.split())
        self.rules, self.action = load_ruleset(ruleset, Overrides(stealth=stealth, settings=words)), action
        pair = load_creature(attacker), load_creature(target)
        self.situation = replace(pose(self.rules, action, *pair, None, parse_settings(words)), **facts)

    def play(self, *faces, answers=None):
        """Resolve with exactly these faces."""
        self.dice = SeededDice(0, forced=faces, answers=answers)
        if self.action == "sneak":
            result = self.rules.sneak(self.situation, self.dice)
        else:
            assert self.refusal is None
            result = self.rules.resolve(self.action, self.situation, self.dice)
        assert self.dice.drawn == len(faces)
        return result

    @property
    def refusal(self):
        return self.rules.refusal(self.action, self.situation)

    @property
    def odds(self):
        return odds(self.rules, self.action, self.situation)

    def chance(self, outcome="unnoticed"):
        return str(self.odds.chance([outcome]))
