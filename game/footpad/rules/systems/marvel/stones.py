"""Diceless sneaking for the Marvel Universe RPG, whose source leaves detection to the referee."""

from footpad.dice.dice import Dice
from footpad.rules.core.parameters import ruling
from footpad.rules.core.resolver import UNNOTICED, Result, StealthResolver
from footpad.rules.core.situation import Situation
from footpad.rules.systems.marvel.family import murpg


class Stones(StealthResolver):
    """Stealth, with shadow or cover, must be greater than the sentry's notice."""

    name = "stones"
    section = "murpg"

    partly_hidden: int = ruling(1, "Stones for dim light or half cover.")
    well_hidden: int = ruling(2, "Stones for darkness or better cover, in place of those.")
    noisy_floor: int = ruling(-1, "Stones for a noisy floor.")
    radius: int = ruling(2, "Cells within which an approach is checked.", least=1, most=32)

    def approach_radius(self) -> float:
        return self.radius

    def sneak(self, situation: Situation, dice: Dice) -> Result:
        stones = [(murpg(situation.attacker).stealth, "stealth")]
        if situation.light == "dark" or situation.cover in ("three-quarters", "total"):
            stones.append((self.well_hidden, "darkness" if situation.light == "dark" else "cover"))
        elif situation.light == "dim" or situation.cover == "half":
            stones.append((self.partly_hidden, "dim light" if situation.light == "dim" else "half cover"))
        if situation.floor == "noisy":
            stones.append((self.noisy_floor, "noisy floor"))
        passed = dice.compare("Stealth", stones, above=murpg(situation.target).notice, against="notice")
        return Result(UNNOTICED if passed else "noticed")
