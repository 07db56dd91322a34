"""Fifth-edition sneaking: Stealth against passive Perception."""

from footpad.dice.dice import Dice
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import UNNOTICED, Result, StealthResolver
from footpad.rules.core.situation import Situation
from footpad.rules.systems.fifth_edition.d20 import d20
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
    keen_bonus: int = published(5, "Added to passive Perception by a keen sense.", least=0)
    keen_hears_actions: bool = ruling(True, "Keen hearing also counts in a check that comes with an action.")
    clanking_disadvantage: bool = published(True, "A clanking sneak has disadvantage on Stealth.")
    reliable_least: int = published(10, "The least that a reliable sneak's die counts as.", least=1, most=20)
    party_bonus: int = published(0, "Added to the Stealth of everyone on your side, as by a spell.")

    def sneak(self, situation: Situation, dice: Dice) -> Result:
        score, against = self._perception(situation, dice)
        sneak = situation.attacker
        clanking = self.clanking_disadvantage and "clanking" in sneak.traits
        least = self.reliable_least if "reliable" in sneak.traits else None
        die = d20(sneak, advantage="muffled" in sneak.traits, disadvantage=clanking, least=least)
        stealth = [(srd5(sneak).stealth, "stealth")]
        if self.party_bonus and situation.side == "player":
            stealth.append((self.party_bonus, "party bonus"))
        passed = dice.check(
            "Stealth",
            die.dice,
            stealth,
            above=score if self.ties_noticed else None,
            at_least=None if self.ties_noticed else score,
            against=against,
            advantage=die.advantage,
            disadvantage=die.disadvantage,
        )
        return Result(UNNOTICED if passed else "noticed")

    def _perception(self, situation: Situation, dice: Dice) -> tuple[int, str]:
        """The score to beat, and what the log calls it."""
        watcher, keen = situation.target, self._is_keen(situation)
        perception = srd5(watcher).perception
        dim = situation.trigger == "glimpse" and situation.light == "dim"
        if self.active or (self.searchers_roll and situation.mood in ("searching", "hunting")):
            die = d20(watcher, advantage=keen, disadvantage=dim and self.dim_disadvantage)
            score = dice.roll(
                f"{watcher.name}'s Perception",
                die.dice,
                [(perception, "")],
                advantage=die.advantage,
                disadvantage=die.disadvantage,
            )
            return score, "Perception"
        score = self.base + perception + self.keen_bonus * keen - self.dim_penalty * dim
        return score, "keen " * keen + "dim-light " * dim + "passive Perception"

    def _is_keen(self, situation: Situation) -> bool:
        if situation.trigger == "glimpse":
            return "keen-sight" in situation.target.traits
        return "keen-hearing" in situation.target.traits and (
            situation.trigger == "approach" or self.keen_hears_actions
        )
