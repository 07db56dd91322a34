"""Fifth-edition sneaking: Stealth against passive Perception."""

from footpad.dice.dice import Dice
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import UNNOTICED, Result, StealthResolver
from footpad.rules.core.situation import Situation
from footpad.rules.systems.fifth_edition.family import srd5


class PassivePerception(StealthResolver):
    """d20 + Stealth must beat the sentry's passive Perception, or its roll if it is searching."""

    name = "passive-perception"
    section = "srd5"

    base: int = published(10, "Passive Perception is this plus the bonus.")
    active: bool = published(False, "Every sentry rolls Perception, searching or not.")
    searchers_roll: bool = published(True, "A searching sentry rolls Perception.")
    ties_noticed: bool = published(True, "A tie goes to the sentry.")
    dim_penalty: int = ruling(5, "Taken off passive Perception for a glimpse in dim light.", least=0)
    dim_disadvantage: bool = ruling(True, "A Perception roll for a glimpse in dim light has disadvantage.")

    def sneak(self, situation: Situation, dice: Dice) -> Result:
        perception = srd5(situation.target).perception
        dim = situation.trigger == "glimpse" and situation.light == "dim"
        if self.active or (self.searchers_roll and situation.mood in ("searching", "hunting")):
            against = "Perception"
            bonus = [(perception, "")]
            score = dice.roll(
                f"{situation.target.name}'s Perception",
                "d20",
                bonus,
                disadvantage=dim and self.dim_disadvantage,
            )
        else:
            against = "dim-light passive Perception" if dim else "passive Perception"
            score = self.base + perception - (self.dim_penalty if dim else 0)
        stealth = [(srd5(situation.attacker).stealth, "stealth")]
        if self.ties_noticed:
            passed = dice.check("Stealth", "d20", stealth, above=score, against=against)
        else:
            passed = dice.check("Stealth", "d20", stealth, at_least=score, against=against)
        return Result(UNNOTICED if passed else "noticed")
