"""Sneaking in Mutant Future by the surprise roll, which each side makes."""

from typing import Literal

from footpad.dice.dice import Dice
from footpad.rules.core.creature import Creature
from footpad.rules.core.effects import Fight, Notice
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import UNNOTICED, Result, StealthResolver
from footpad.rules.core.situation import Situation

_STUMBLE = Result("stumble", (Notice("look"),))
_SPOTTED = Result("spotted", (Notice("alarm"), Fight(surprised="attacker")))
_STANDOFF = Result("standoff", (Notice("alarm"), Fight()))


class SurpriseCheck(StealthResolver):
    """The attacker goes unnoticed only if the sentry is surprised and the attacker is not."""

    name = "surprise-check"
    section = "osr"

    die: int = published(6, "The surprise die's sides.", least=1, most=1000)
    surprised_on: int = published(2, "A side is surprised on this or less.", least=0)
    easily_surprised_on: int = ruling(3, "The same, for an easily-surprised creature.", least=0)
    rarely_surprised_on: int = ruling(1, "The same, for a rarely-surprised creature.", least=0)
    never_surprised_on: int = ruling(0, "The same, for a never-surprised creature.", least=0)
    radius: int = ruling(6, "Cells within which an approach is checked.", least=1, most=32)
    camouflaged: Literal["stumble", "unnoticed", "spotted"] = ruling(
        "stumble", "What being spotted becomes for a camouflaged attacker."
    )

    def approach_radius(self) -> float:
        return self.radius

    def sneak(self, situation: Situation, dice: Dice) -> Result:
        sentry = self._surprised(situation.target, dice)
        attacker = self._surprised(situation.attacker, dice)
        if sentry:
            return _STUMBLE if attacker else Result(UNNOTICED)
        if not attacker:
            return _STANDOFF
        if "camouflaged" in situation.attacker.traits:
            return {"stumble": _STUMBLE, "spotted": _SPOTTED}.get(self.camouflaged, Result(UNNOTICED))
        return _SPOTTED

    def _surprised(self, creature: Creature, dice: Dice) -> bool:
        if "never-surprised" in creature.traits:
            on = self.never_surprised_on
        elif "rarely-surprised" in creature.traits:
            on = self.rarely_surprised_on
        elif "easily-surprised" in creature.traits:
            on = self.easily_surprised_on
        else:
            on = self.surprised_on
        return bool(dice.check(f"{creature.name} surprised?", f"d{self.die}", at_most=on))
