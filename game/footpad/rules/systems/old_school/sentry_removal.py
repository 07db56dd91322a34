"""Sentry removal for Mutant Future, from the No Man's Land notes, with the Double or Nothing house rules."""

from collections.abc import Mapping
from typing import ClassVar

from footpad.dice.dice import Dice, Verdict
from footpad.dice.expression import Expression, parse
from footpad.dice.record import Modifier
from footpad.rules.core.creature import SIZES, Size
from footpad.rules.core.effects import Bleed, Damage, Effect, Hold, Inflict, Kill, Later, Noise
from footpad.rules.core.fields import DiceField
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import Action, Choice, Result
from footpad.rules.core.situation import Situation
from footpad.rules.systems.old_school.combat import OldSchool, hit_points_left
from footpad.rules.systems.old_school.family import osr
from footpad.rules.systems.wounds import FIGHT, miss, wound

_MOST_RIDES = 6


class SentryRemoval(OldSchool):
    """Three ways to remove a surprised sentry: the knockout, the choke and the cut throat."""

    name = "sentry-removal"
    actions = (
        Action(
            "knockout", "A blow to the head with a blunt weapon.", good=("unconscious", "stunned", "dead")
        ),
        Action(
            "choke",
            "Hold the target by the throat until it drops.",
            good=("unconscious", "dead"),
            armed=False,
        ),
        Action("cut-throat", "Open the target's throat with a blade.", good=("dead", "bleeds-out")),
        Action("strike", "Attack in the open.", kind="attack", good=("dead", "hurt")),
    )
    presets: ClassVar[Mapping[str, tuple[Choice, ...]]] = {
        "strike": (Choice("ride", "Times to let it ride", 0, _MOST_RIDES, 0),)
    }

    needs_still_target: bool = ruling(False, "Takedowns need a standing target, not one walking its round.")
    stun_immune_saves: bool = ruling(
        True, "A stun-immune target always saves against a knockout or cut throat."
    )

    knockout_needs_blunt: bool = ruling(True, "A knockout needs a blunt weapon.")
    knockout_to_hit: int = published(2, "Added to a knockout's attack roll.")
    helmet_save: int = published(4, "Added to the save against a knockout by a helmet.")
    light_blow_save: int = published(2, "Added to that save if the damage is below the target's hit dice.")
    heavy_blow_save: int = published(-2, "Added to that save if the damage is above them.")
    blackjack_save: int = published(-2, "Added to that save by a blackjack.")
    knockout_stun: DiceField = published(parse("1d4"), "Rounds that a knockout stuns for.")
    knockout_out: DiceField = published(parse("2d10"), "Rounds that a knocked-out target is unconscious.")
    round_chance_up: bool = ruling(False, "The percentage chance of unconsciousness rounds up, not down.")

    choke_to_hit: int = published(-2, "Added to a choke's attack roll.")
    choke_rounds: int = published(3, "Rounds, and failed saves, that a choke takes.", least=1, most=20)
    choke_out: DiceField = published(parse("1d6"), "Turns that a choked target is unconscious.")
    choke_can_kill: bool = published(True, "The target dies unless it saves once more, at minus those turns.")

    cut_throat_to_hit: int = published(-4, "Added to a cut throat's attack roll.")
    armoured_ac: int = published(3, "The armour class at or below which the neck is armoured.")
    armoured_save: int = published(4, "Added to the save against a cut throat by an armoured neck.")
    large_size: Size = published("large", "The size from which a target counts as large.")
    large_save: int = published(8, "Added to that save by being large.")
    odd_anatomy_save: int = published(5, "Added to that save by odd anatomy.")
    shallow_cut_save: int = published(2, "Added to that save if the damage roll is below con (or hit dice).")
    cut_throat_multiplier: int = published(3, "Multiplies the damage after a failed save.", least=1)
    cut_throat_stun: DiceField = published(parse("1d3"), "Rounds that a cut throat stuns for.")
    bleeding_rolled_afresh: bool = ruling(
        True, "Each round's bleeding is a new roll, not the first one again."
    )
    thrashing_noise: int = ruling(4, "Cells that the thrashing carries.", least=0, most=64)

    double_dice: bool = published(False, "Melee weapons roll twice their dice, in every action.")
    let_it_ride: bool = published(
        False, "After a strike hits, roll to hit again for double damage or nothing."
    )
    natural_20_doubles: bool = published(False, "A natural 20 doubles a strike's damage.")
    rides: int = published(2, "Times that one strike may be ridden.", least=1, most=_MOST_RIDES)
    every_20_doubles: bool = ruling(True, "Each natural 20 in a ridden strike doubles, not only one.")
    sentry_rides: int = ruling(1, "Times that a sentry lets it ride.", least=0, most=_MOST_RIDES)

    def refusal(self, action: str, situation: Situation) -> str | None:
        if action == "strike":
            return self._ride_refusal(situation)
        if action == "knockout" and self.knockout_needs_blunt and "blunt" not in situation.weapon.traits:
            return "it needs a blunt weapon"
        if action == "cut-throat" and "blade" not in situation.weapon.traits:
            return "it needs a blade"
        if action == "choke" and "no-breath" in situation.target.traits:
            return "the target does not breathe"
        if situation.target_helpless:
            return None
        if situation.awareness != "unaware":
            return "the target is not surprised"
        if situation.mood != "calm":
            return "the target has left its post or round"
        if self.needs_still_target and situation.target_moving:
            return "the target is not standing still"
        return None

    def reach(self, action: str, situation: Situation) -> float:
        """A choke is done with the arm, whatever is in the hand, and only a strike can be thrown."""
        close = action == "choke" or (action != "strike" and "thrown" in situation.weapon.traits)
        return 1 if close else situation.weapon.range

    def needs_check(self, action: str, situation: Situation) -> bool:
        return action != "strike" and not situation.sneaked and not situation.target_helpless

    def resolve(self, action: str, situation: Situation, dice: Dice) -> Result:
        if action == "knockout":
            return self._knockout(situation, dice)
        if action == "choke":
            return self._choke(situation, dice)
        if action == "cut-throat":
            return self._cut_throat(situation, dice)
        return self._strike(situation, dice)

    def _knockout(self, situation: Situation, dice: Dice) -> Result:
        if not self._attack(situation, dice, [(self.knockout_to_hit, "knockout")]):
            return miss()
        damage, left = self._damage(situation, dice), hit_points_left(situation)
        if damage >= left:
            return wound(damage, left)
        modifiers, hit_dice = [], osr(situation.target).hd
        if "helmet" in situation.target.traits:
            modifiers.append((self.helmet_save, "helmet"))
        if damage < hit_dice:
            modifiers.append((self.light_blow_save, "light blow"))
        if damage > hit_dice:
            modifiers.append((self.heavy_blow_save, "heavy blow"))
        if "blackjack" in situation.weapon.traits:
            modifiers.append((self.blackjack_save, "blackjack"))
        if self._resists_stun(situation, dice, modifiers):
            return wound(damage, left)
        percent, remainder = divmod(100 * damage, left - damage)
        if self.round_chance_up and remainder:
            percent += 1
        # Conditions come before the damage, which a target that can still act would answer.
        effects = (Inflict("stunned", self.knockout_stun), Damage(damage))
        if dice.check("Knocked out?", "d100", at_most=percent, against="the chance"):
            return Result(
                "unconscious", (Inflict("unconscious", self.knockout_out), *effects), {"damage": damage}
            )
        return Result("stunned", effects, {"damage": damage})

    def _choke(self, situation: Situation, dice: Dice) -> Result:
        if not self._attack(situation, dice, [(self.choke_to_hit, "choke")]):
            return miss()
        for held in range(1, self.choke_rounds + 1):
            dice.next_round()
            if self._saves(situation, dice):
                return Result("broke-free", (Hold(held), Later(held, (FIGHT,))), {"damage": 0})
        turns = dice.roll("Turns unconscious", self.choke_out, minimum=0)
        if self.choke_can_kill and not self._saves(situation, dice, [(-turns, "turns out")]):
            return Result("dead", (Hold(held), Later(held, (Kill(),))), {"damage": 0})
        out = Inflict("unconscious", turns, self.turn)
        return Result("unconscious", (Hold(held), Later(held, (out,))), {"damage": 0})

    def _cut_throat(self, situation: Situation, dice: Dice) -> Result:
        if not self._attack(situation, dice, [(self.cut_throat_to_hit, "cut throat")]):
            return miss()
        rolled, left = self._damage(situation, dice), hit_points_left(situation)
        modifiers, target, numbers = [], situation.target, osr(situation.target)
        if numbers.ac <= self.armoured_ac:
            modifiers.append((self.armoured_save, "armour"))
        if SIZES.index(target.size) >= SIZES.index(self.large_size):
            modifiers.append((self.large_save, "size"))
        if "odd-anatomy" in target.traits:
            modifiers.append((self.odd_anatomy_save, "odd anatomy"))
        if rolled < (numbers.con or numbers.hd):
            modifiers.append((self.shallow_cut_save, "shallow cut"))
        if self._resists_stun(situation, dice, modifiers):
            return wound(rolled, left)
        damage = rolled * self.cut_throat_multiplier
        dice.note(f"The throat is cut: {rolled} × {self.cut_throat_multiplier} = {damage} damage")
        if damage >= left:
            return wound(damage, left)
        if "clots" in target.traits:
            effects = (Inflict("stunned", self.cut_throat_stun), Damage(damage), Noise(self.thrashing_noise))
            return Result("stunned", effects, {"damage": damage})
        return self._bleed(situation, dice, rolled, damage, left - damage)

    def _bleed(self, situation: Situation, dice: Dice, rolled: int, damage: int, left: int) -> Result:
        """The target thrashes and bleeds while it is stunned, and runs if it outlasts that."""
        stunned = dice.roll("Rounds stunned", self.cut_throat_stun, minimum=0)
        if self.bleeding_rolled_afresh:
            bleeding = self._weapon_dice(situation).plus(osr(situation.attacker).damage_bonus)
        else:
            bleeding = Expression(constant=rolled)
        dies, losses = dice.reaches(
            "Bleeding", bleeding, total=left, rounds=stunned, minimum=self.least_damage
        )
        thrash = Noise(self.thrashing_noise)
        effects: list[Effect] = [Inflict("stunned", stunned), Damage(damage), thrash]
        effects += [Later(when, (thrash, Damage(loss))) for when, loss in enumerate(losses, 1)]
        if not dies:
            effects.append(Later(stunned, (Inflict("fleeing"), Bleed(bleeding, self.least_damage))))
        return Result("bleeds-out" if dies else "flees", tuple(effects), {"damage": damage})

    def _resists_stun(self, situation: Situation, dice: Dice, modifiers: list[Modifier]) -> Verdict:
        if self.stun_immune_saves and "stun-immune" in situation.target.traits:
            dice.note(f"{situation.target.name} cannot be stunned, and so saves")
            return Verdict.PASS
        return self._saves(situation, dice, modifiers)

    def _strike(self, situation: Situation, dice: Dice) -> Result:
        ridden = twenties = 0
        while True:
            hit = self._attack(situation, dice, critical=self.natural_20_doubles)
            if not hit:
                return miss()
            twenties += hit is Verdict.CRITICAL
            multiplier = 2 ** (ridden + (twenties if self.every_20_doubles else min(twenties, 1)))
            if not self._rides_on(situation, dice, ridden, multiplier):
                break
            ridden += 1
        rolled = self._damage(situation, dice)
        if multiplier > 1:
            dice.note(f"Double or nothing: {rolled} × {multiplier} = {rolled * multiplier} damage")
        return wound(rolled * multiplier, hit_points_left(situation))

    def _rides_on(self, situation: Situation, dice: Dice, ridden: int, multiplier: int) -> bool:
        if not self.let_it_ride or ridden >= self.rides:
            return False
        if "ride" in situation.choices:
            return ridden < situation.choices["ride"]
        if situation.side == "sentry":
            return ridden < self.sentry_rides
        return dice.ask(f"Let it ride, for ×{2 * multiplier} damage or nothing?", default=False)

    def _ride_refusal(self, situation: Situation) -> str | None:
        if self.let_it_ride and situation.choices.get("ride", 0) > self.rides:
            return f"a strike can be ridden at most {self.rides} times"
        return None

    def _weapon_dice(self, situation: Situation) -> Expression:
        weapon = situation.wielded
        return weapon.damage.doubled() if self.double_dice and weapon.melee else weapon.damage
