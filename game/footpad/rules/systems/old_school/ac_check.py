"""Sneaking in Mutant Future by rolling under your armour class: light armour is quiet armour."""

from typing import Annotated

from pydantic import Field

from footpad.dice.dice import Dice
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import UNNOTICED, Result, StealthResolver
from footpad.rules.core.situation import Situation
from footpad.rules.systems.old_school.family import osr

Ladder = Annotated[tuple[Annotated[int, Field(ge=1, le=1000)], ...], Field(min_length=1)]


class AcCheck(StealthResolver):
    """A die plus the Dexterity adjustment must be at most the class of the armour alone."""

    name = "ac-check"
    section = "osr"

    dexterity_counts: bool = published(True, "dex_ac is added to the die.")
    die: int = ruling(0, "The die's sides, whatever the conditions; 0 uses the ladder.", least=0, most=1000)
    ladder: Ladder = ruling((12, 20, 30, 100), "The dice to climb through, easiest first.")
    bright_steps: int = ruling(1, "Steps up for bright light.")
    cone_steps: int = ruling(1, "Steps up for being in the cone.")
    noisy_steps: int = ruling(1, "Steps up for a noisy floor.")
    wary_steps: int = ruling(1, "Steps up for a sentry that is on-watch or already suspicious.")
    fatigued_steps: int = ruling(1, "Steps down for a fatigued sentry.")
    radius: int = ruling(2, "Cells within which an approach is checked.", least=1, most=32)

    def approach_radius(self) -> float:
        return self.radius

    def sneak(self, situation: Situation, dice: Dice) -> Result:
        attacker = osr(situation.attacker)
        sides = self.die or self._climb(situation)
        passed = dice.check(
            f"Sneak (d{sides})",
            f"d{sides}",
            [(attacker.dex_ac if self.dexterity_counts else 0, "Dexterity")],
            at_most=attacker.ac - attacker.dex_ac,
            against="armour class",
        )
        return Result(UNNOTICED if passed else "noticed")

    def _climb(self, situation: Situation) -> int:
        traits = situation.target.traits
        steps = (
            self.bright_steps * (situation.light == "bright")
            + self.cone_steps * situation.in_cone
            + self.noisy_steps * (situation.floor == "noisy")
            + self.wary_steps * ("on-watch" in traits or situation.mood != "calm")
            - self.fatigued_steps * ("fatigued" in traits)
        )
        return self.ladder[min(max(steps, 0), len(self.ladder) - 1)]
