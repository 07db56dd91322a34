"""The silent takedown for fifth edition, from the Chilling Tavern campaign."""

from typing import Literal

from footpad.dice.dice import Dice, Verdict
from footpad.dice.expression import Expression
from footpad.rules.core.creature import SIZES, Creature
from footpad.rules.core.effects import Effect, Kill
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import Action, Result, TakedownResolver
from footpad.rules.core.situation import Situation
from footpad.rules.systems.fifth_edition.d20 import d20
from footpad.rules.systems.fifth_edition.family import srd5
from footpad.rules.systems.wounds import FIGHT, miss, wound


class SilentTakedown(TakedownResolver):
    """One attack with advantage, from hiding, kills outright and without a sound."""

    name = "silent-takedown"
    section = "srd5"
    actions = (
        Action("takedown", "Kill an unaware target from hiding.", good=("silent-kill", "dead")),
        Action("strike", "Attack in the open.", kind="attack", good=("dead", "hurt")),
    )

    needs_hiding: bool = published(True, "The attacker must have come from darkness, foliage or cover.")
    needs_sneak: bool = published(True, "The attacker must have passed the sneak check.")
    needs_undetected: bool = published(True, "There are no takedowns while anyone hunts the attacker.")
    advantage: bool = published(True, "The takedown's attack has advantage.")
    naturals: bool = published(True, "A natural 20 always hits, and a natural 1 never does.")
    elite_immune: bool = published(True, "An elite target takes critical damage in place of dying.")
    no_vitals_immune: bool = published(True, "So does a target with no vitals.")
    immune_sizes: int = published(2, "So does a target this many sizes larger than the attacker.", least=1)
    monster_miss: Literal["miss", "damage"] = ruling("miss", "What a sentry's failed takedown does.")
    half_cover: int = published(2, "Added to AC by half cover.")
    three_quarters_cover: int = published(5, "Added to AC by three-quarters cover.")
    takedown_cover: bool = published(True, "Cover adds to AC against a takedown, as against a strike.")
    helpless_advantage: bool = published(True, "A strike at a helpless target has advantage.")
    unconscious_critical: bool = published(True, "A hit on an adjacent, unconscious target is critical.")
    sneak_attack_falls_short: bool = ruling(True, "A takedown that falls short adds Sneak Attack dice too.")
    least_damage: int = published(0, "The least that a damage roll can be.", least=0)

    def hit_points(self, creature: Creature) -> int:
        return srd5(creature).hp

    def initiative(self, creature: Creature, dice: Dice) -> int:
        return dice.roll("Initiative", d20(creature).dice)

    def refusal(self, action: str, situation: Situation) -> str | None:
        if action == "strike":
            return None
        if self.needs_undetected and situation.detected:
            return "an enemy has detected you"
        if situation.in_cone:
            return "you are in the target's cone"
        if situation.awareness != "unaware" and not situation.target_helpless:
            return "the target is aware of you"
        if self.needs_hiding and not situation.hidden:
            return "you did not come from darkness, foliage or cover"
        if self._owes_sneak(situation) and not self.needs_check(action, situation):
            return "you have not passed a sneak check on this approach"
        return None

    def needs_check(self, action: str, situation: Situation) -> bool:
        """From beyond the approach radius, the sneak check is rolled as part of the shot."""
        return (
            action == "takedown"
            and self._owes_sneak(situation)
            and situation.distance > situation.approach_radius
        )

    def _owes_sneak(self, situation: Situation) -> bool:
        return self.needs_sneak and not situation.sneaked and not situation.target_helpless

    def resolve(self, action: str, situation: Situation, dice: Dice) -> Result:
        return self._strike(situation, dice) if action == "strike" else self._takedown(situation, dice)

    def _takedown(self, situation: Situation, dice: Dice) -> Result:
        cover = self._cover(situation) if self.takedown_cover else 0
        advantage = self.advantage or (self.helpless_advantage and situation.target_helpless)
        hit = self._attack(situation, dice, cover, advantage=advantage, critical=False)
        sneaky = _is_sneak_attack(situation, advantage) and (bool(hit) or self.sneak_attack_falls_short)
        if situation.side == "sentry":
            if not hit and self.monster_miss == "miss":
                return miss()
            return self._damage(situation, dice, critical=bool(hit), sneaky=sneaky, on_kill=(FIGHT,))
        if not hit:
            return self._damage(situation, dice, critical=False, sneaky=sneaky, on_kill=(FIGHT,))
        if immunity := self._immunity(situation):
            dice.note(f"{situation.target.name} {immunity}, so the takedown is only a critical hit")
            return self._damage(situation, dice, critical=True, sneaky=sneaky)
        return Result("silent-kill", (Kill(),), {"damage": srd5(situation.target).hp - situation.wounds})

    def _immunity(self, situation: Situation) -> str | None:
        target = situation.target
        if self.elite_immune and "elite" in target.traits:
            return "is elite"
        if self.no_vitals_immune and "no-vitals" in target.traits:
            return "has no vitals"
        if SIZES.index(target.size) - SIZES.index(situation.attacker.size) >= self.immune_sizes:
            return "is too large"
        return None

    def _strike(self, situation: Situation, dice: Dice) -> Result:
        advantage = self.helpless_advantage and situation.target_helpless
        hit = self._attack(situation, dice, self._cover(situation), advantage=advantage, critical=True)
        if not hit:
            return miss()
        critical = hit is Verdict.CRITICAL
        if not critical and self.unconscious_critical and _lies_at_hand(situation):
            dice.note(f"{situation.target.name} is unconscious, so the hit is critical")
            critical = True
        return self._damage(situation, dice, critical=critical, sneaky=_is_sneak_attack(situation, advantage))

    def _cover(self, situation: Situation) -> int:
        return {"half": self.half_cover, "three-quarters": self.three_quarters_cover}.get(situation.cover, 0)

    def _attack(
        self, situation: Situation, dice: Dice, cover: int, *, advantage: bool, critical: bool
    ) -> Verdict:
        """With `critical`, a natural 20 is told apart from other hits."""
        die = d20(situation.attacker, advantage=advantage)
        return dice.check(
            "Attack",
            die.dice,
            [(srd5(situation.attacker).attack, "attack")],
            at_least=srd5(situation.target).ac + cover,
            against="AC with cover" if cover else "AC",
            advantage=die.advantage,
            naturals=self.naturals,
            critical=self.naturals and critical,
        )

    def _damage(
        self,
        situation: Situation,
        dice: Dice,
        *,
        critical: bool,
        sneaky: bool,
        on_kill: tuple[Effect, ...] = (),
    ) -> Result:
        numbers, rolled = srd5(situation.attacker), situation.weapon.damage
        label = "Critical damage" if critical else "Damage"
        if sneaky and (extra := numbers.sneak_attack):
            rolled = Expression.of([*rolled.pools, *extra.pools], rolled.constant + extra.constant)
            label += " with Sneak Attack"
        damage = dice.roll(
            label,
            rolled.doubled() if critical else rolled,
            [(numbers.damage_bonus, "")],
            minimum=self.least_damage,
        )
        return wound(damage, srd5(situation.target).hp - situation.wounds, on_kill=on_kill)


def _is_sneak_attack(situation: Situation, advantage: bool) -> bool:
    return advantage or situation.ally_beside_target


def _lies_at_hand(situation: Situation) -> bool:
    """Adjacent, and asleep or out cold. A helpless target that is only stunned or held is `hampered`."""
    return situation.target_helpless and situation.awareness == "unaware" and situation.distance <= 1
