"""The attack roll, saving throw, damage and morale that the two old-school systems share."""

from collections.abc import Sequence

from footpad.dice.dice import Dice, Verdict
from footpad.dice.expression import Expression, parse
from footpad.dice.record import Modifier
from footpad.rules.core.creature import Creature
from footpad.rules.core.fields import DiceField
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import TakedownResolver
from footpad.rules.core.situation import Situation
from footpad.rules.systems.old_school.family import osr

NATURALS = "A natural 20 always hits, and a natural 1 never does."
LEAST_DAMAGE = "The least that a damage roll can be."
TURN = "Rounds in a turn."


class OldSchool(TakedownResolver):
    """Descending armour class, THAC0 and a single saving throw."""

    section = "osr"

    naturals: bool = published(True, NATURALS)
    least_damage: int = published(1, LEAST_DAMAGE, least=0)
    turn: int = published(60, TURN, least=1, most=600)
    initiative_dice: DiceField = ruling(parse("1d6"), "Rolled for initiative, plus dex_mod.")
    morale_dice: DiceField = ruling(
        parse("2d6"), "A living sentry at half hit points flees if this beats its morale."
    )

    def hit_points(self, creature: Creature) -> int:
        return osr(creature).hp

    def initiative(self, creature: Creature, dice: Dice) -> int:
        return dice.roll("Initiative", self.initiative_dice, [(osr(creature).dex_mod, "Dexterity")])

    def breaks(self, creature: Creature, dice: Dice) -> bool:
        if creature.mind in ("undead", "construct"):
            return False
        return not dice.check("Morale", self.morale_dice, at_most=osr(creature).morale, against="morale")

    def _attack(
        self, situation: Situation, dice: Dice, modifiers: Sequence[Modifier] = (), *, critical: bool = False
    ) -> Verdict:
        """d20 + modifiers ≥ `thac0` − `ac`."""
        needed = osr(situation.attacker).thac0 - osr(situation.target).ac
        return dice.check(
            "Attack",
            "d20",
            modifiers,
            at_least=needed,
            against="THAC0 − AC",
            naturals=self.naturals,
            critical=critical,
        )

    def _saves(self, situation: Situation, dice: Dice, modifiers: Sequence[Modifier] = ()) -> Verdict:
        """d20 + modifiers ≥ `save`."""
        return dice.check("Save", "d20", modifiers, at_least=osr(situation.target).save)

    def _weapon_dice(self, situation: Situation) -> Expression:
        return situation.weapon.damage

    def _damage(self, situation: Situation, dice: Dice) -> int:
        """The weapon's dice + `damage_bonus`."""
        bonus = [(osr(situation.attacker).damage_bonus, "")]
        return dice.roll("Damage", self._weapon_dice(situation), bonus, minimum=self.least_damage)


def hit_points_left(situation: Situation) -> int:
    """The target's hit points before this blow."""
    return osr(situation.target).hp - situation.wounds
