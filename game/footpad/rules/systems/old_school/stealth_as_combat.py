"""Stealth run like a combat, for old-school dungeon crawls. One class fills either slot."""

from typing import ClassVar

from footpad.dice.dice import Dice
from footpad.dice.expression import parse
from footpad.dice.record import Modifier
from footpad.rules.core.creature import Creature
from footpad.rules.core.effects import (
    Calm,
    Deed,
    Effect,
    Fight,
    Inflict,
    Kill,
    Later,
    Noise,
    Notice,
    SetState,
    Wait,
)
from footpad.rules.core.fields import DiceField
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import UNNOTICED, Action, Result, StealthResolver
from footpad.rules.core.situation import Situation, Trigger
from footpad.rules.systems.old_school.combat import LEAST_DAMAGE, NATURALS, TURN, OldSchool, hit_points_left
from footpad.rules.systems.old_school.family import osr
from footpad.rules.systems.wounds import FIGHT, miss, wound

STATES = ("stealth", "caution", "alerted")
STEALTH, CAUTION, ALERTED = range(3)

ROWS = {
    **dict.fromkeys(("backstab", "subdue", "take-hostage", "pickpocket", "pass-guarded"), STEALTH),
    **dict.fromkeys(("snipe", "steal", "distract", "pass-patrolled"), CAUTION),
    **dict.fromkeys(("disengage", "wait-out", "draw", "use-item"), ALERTED),
}
"""An action needs a roll in its own state, is free in an earlier one, and is impossible in a later one."""

_AMBUSH = Fight(surprised="target")
_CERTAIN = {
    "pickpocket": Result("picked", (Deed("pick-pocket"),)),
    "steal": Result("stolen", (Deed("steal"),)),
    "disengage": Result("withdrawn", (Deed("withdraw"),)),
    "use-item": Result("used", (Deed("use-item"),)),
    "pass-guarded": Result(UNNOTICED),
    "pass-patrolled": Result(UNNOTICED),
}


class StealthAsCombat(StealthResolver, OldSchool):
    """Each sentry is in Stealth, Caution or Alerted. A failed roll against its morale moves it one on."""

    name = "stealth-as-combat"
    section = "osr"
    triggers: ClassVar[frozenset[Trigger]] = frozenset({"glimpse", "approach", "pass"})
    actions = (
        Action("backstab", "Stab from behind with a small weapon.", good=("dead",)),
        Action(
            "subdue", "Put the target out, silently and without harm.", good=("unconscious",), armed=False
        ),
        Action("take-hostage", "Seize the target as a shield.", good=("hostage",), armed=False),
        Action("snipe", "Shoot from hiding.", good=("dead",)),
        Action("strike", "Attack in the open.", kind="attack", good=("dead", "hurt")),
        Action("pickpocket", "Empty the target's pocket.", "other", good=("picked",)),
        Action("steal", "Take loot from under a sentry's nose.", "other", "loot", ("stolen",)),
        Action("distract", "Throw a stone to draw its attention.", "other", "cell", ("distracted",)),
        Action("disengage", "Slip away from a search.", "other", "self", ("withdrawn",)),
        Action("wait-out", "Lie low for a turn, until it calms.", "other", "self", ("waited",)),
        Action("draw", "Start the fight on your own terms.", "other", "self", ("drawn",)),
        Action("use-item", "Use an item or a silent spell.", "other", "item", ("used",)),
        Action("pass-guarded", "Go through a guarded entrance.", "other", "entrance", (UNNOTICED,)),
        Action("pass-patrolled", "Go through a patrolled entrance.", "other", "entrance", (UNNOTICED,)),
    )

    # The source names no base game, so what Mutant Future publishes is only our choice here.
    naturals: bool = ruling(True, NATURALS)
    least_damage: int = ruling(1, LEAST_DAMAGE, least=0)
    turn: int = ruling(60, TURN, least=1, most=600)

    easily_surprised: int = published(2, "Added to the bonus against an easily-surprised sentry.")
    rarely_surprised: int = published(-2, "Added to the bonus against a rarely-surprised sentry.")
    ties_fail: bool = ruling(True, "A tie with morale fails.")
    undead_outrank: bool = ruling(False, "Undead miss you even if never-surprised, or if you are clanking.")
    stealthiest_rolls: bool = ruling(False, "The stealthiest follower rolls, whoever does the deed.")
    radius: int = ruling(2, "Cells within which an approach is checked.", least=1, most=32)
    approach_counts: bool = ruling(True, "The approach roll is the roll for the first close action.")
    failure_surprises: bool = ruling(True, "Failing in Alerted starts the combat with you surprised.")
    surprised_die: int = published(6, "The die that a surprised creature rolls to act.", least=1, most=1000)
    surprised_acts_on: int = published(1, "It acts in the first round on this or less.", least=0)
    ambush_to_hit: int = ruling(4, "Added to the attack roll of a backstab or snipe.")
    ambush_multiplier: int = ruling(2, "Multiplies the damage of a backstab or snipe.", least=1)
    loud_noise: int = ruling(12, "Cells that a loud weapon's shot carries.", least=0, most=64)
    subdue_turns: DiceField = ruling(parse("1d6"), "Turns that a subdued target is unconscious.")
    stun_immune_resists: bool = ruling(True, "Subduing does nothing to a stun-immune target.")
    distraction_rounds: int = ruling(1, "Rounds of Stealth that a distraction gives.", least=1)
    wait_turns: int = published(1, "Turns that waiting out takes.", least=1, most=10)

    def approach_radius(self) -> float:
        return self.radius

    def state(self, situation: Situation) -> str:
        return STATES[_row(situation)]

    def sneak(self, situation: Situation, dice: Dice) -> Result:
        row = _row(situation)
        if situation.trigger == "pass":
            action = f"pass-{situation.entrance or 'guarded'}"
            if row > ROWS[action]:
                dice.note(f"There is no slipping through while the sentry is in {STATES[row].title()}", False)
                return Result("noticed")
            if not self.needs_check(action, situation):
                return Result(UNNOTICED)
        if self._roll(situation, dice):
            return Result(UNNOTICED)
        if row == ALERTED:
            return Result("noticed", (Notice("alarm"), Fight("attacker" if self.failure_surprises else None)))
        if row == CAUTION:
            return Result("noticed", (SetState("alerted"), Notice("search")))
        comes = (Notice("investigate"),) if situation.trigger == "glimpse" else ()
        return Result("noticed", (SetState("caution"), *comes))

    def _roll(self, situation: Situation, dice: Dice) -> bool:
        target, sneak = situation.target, situation.attacker
        if self.stealthiest_rolls:
            sneak = max((sneak, *situation.party), key=_stealthiness)
        hopeless = (
            "the sentry is a construct"
            if target.mind == "construct"
            else "the sentry is never surprised"
            if "never-surprised" in target.traits
            else f"{sneak.name} clanks"
            if "clanking" in sneak.traits
            else None
        )
        if target.mind == "undead" and (self.undead_outrank or not hopeless):
            dice.note("Stealth succeeds: the undead heed only noise and open deeds", True)
            return True
        if hopeless:
            dice.note(f"Stealth fails: {hopeless}", False)
            return False
        bonus = _bonus(sneak)
        if "easily-surprised" in target.traits:
            bonus.append((self.easily_surprised, "easily surprised"))
        if "rarely-surprised" in target.traits:
            bonus.append((self.rarely_surprised, "rarely surprised"))
        morale = osr(target).morale
        if target.mind == "beast":
            goal, against = morale + sum(amount for amount, _ in bonus), "morale + bonus"
            if self.ties_fail:
                return bool(dice.check("Stealth", "d20", below=goal, against=against))
            return bool(dice.check("Stealth", "d20", at_most=goal, against=against))
        if self.ties_fail:
            return bool(dice.check("Stealth", "d20", bonus, above=morale, against="morale"))
        return bool(dice.check("Stealth", "d20", bonus, at_least=morale, against="morale"))

    def refusal(self, action: str, situation: Situation) -> str | None:
        if action == "strike":
            return None
        weapon, row = situation.wielded, _row(situation)
        if action == "backstab" and not ("small" in weapon.traits and weapon.melee):
            return "it needs a small weapon"
        if action == "snipe" and weapon.melee:
            return "it needs a ranged weapon"
        if action == "subdue" and "takedown-training" not in situation.attacker.traits:
            return "it needs takedown-training"
        if action == "pickpocket" and not situation.target_has_pocket:
            return "the target has nothing in its pockets"
        if action == "take-hostage" and situation.side == "sentry":
            return "only the player takes hostages"
        if action in ("draw", "wait-out") and situation.detected:
            return "the fight has already begun"
        if row > ROWS[action]:
            return f"it needs {STATES[ROWS[action]].title()}, and the target is in {STATES[row].title()}"
        return None

    def reach(self, action: str, situation: Situation) -> float:
        """Only blows and shots go further than an arm."""
        return situation.weapon.range if action in ("backstab", "snipe", "strike") else 1

    def needs_check(self, action: str, situation: Situation) -> bool:
        if situation.target_helpless or ROWS.get(action) != _row(situation):
            return False
        return not (ROWS[action] == STEALTH and self.approach_counts and situation.sneaked)

    def resolve(self, action: str, situation: Situation, dice: Dice) -> Result:
        match action:
            case "strike":
                if not self._attack(situation, dice):
                    return miss()
                return wound(self._damage(situation, dice), hit_points_left(situation))
            case "backstab" if situation.target_helpless:
                dice.note("A coup de grace needs no roll", True)
                return Result("dead", (Kill(),), {"damage": hit_points_left(situation)})
            case "backstab" | "snipe":
                return self._ambush(action, situation, dice)
            case "subdue" if self.stun_immune_resists and "stun-immune" in situation.target.traits:
                dice.note(f"{situation.target.name} cannot be put out", False)
                return Result("immune")
            case "subdue":
                return Result("unconscious", (Inflict("unconscious", self.subdue_turns, self.turn),))
            case "take-hostage":
                if not situation.target_helpless and self._saves(situation, dice):
                    return Result("broke-free", (FIGHT,))
                return Result("hostage", (Deed("take-hostage"),))
            case "distract":
                return Result("distracted", (Deed("throw"), SetState("stealth", self.distraction_rounds)))
            case "wait-out":
                rounds = self.wait_turns * self.turn
                return Result("waited", (Wait(rounds), Later(rounds, (_one_row_up(situation), Calm()))))
            case "draw":
                return Result("drawn", (FIGHT if _row(situation) == ALERTED else _AMBUSH,))
        return _CERTAIN[action]

    def _ambush(self, action: str, situation: Situation, dice: Dice) -> Result:
        if self._attack(situation, dice, [(self.ambush_to_hit, action)]):
            rolled = self._damage(situation, dice)
            damage = rolled * self.ambush_multiplier
            dice.note(f"{action.title()}: {rolled} × {self.ambush_multiplier} = {damage} damage")
            result = wound(damage, hit_points_left(situation), _AMBUSH)
        else:
            result = miss(_AMBUSH)
        if "loud" not in situation.weapon.traits:
            return result
        return Result(result.outcome, (*result.effects, Noise(self.loud_noise, "attacker")), result.figures)

    def acts_when_surprised(self, creature: Creature, dice: Dice) -> bool:
        die = f"d{self.surprised_die}"
        return bool(dice.check("Acts though surprised?", die, at_most=self.surprised_acts_on))


def _row(situation: Situation) -> int:
    """The sentry's state: the stored one, or else what its post and mood make it."""
    if situation.target_helpless:
        return STEALTH
    if situation.mood in ("searching", "hunting") or situation.awareness == "ready":
        return ALERTED
    if situation.state in STATES:
        return STATES.index(situation.state)
    return CAUTION if situation.mood == "suspicious" or _well_posted(situation) else STEALTH


def _well_posted(situation: Situation) -> bool:
    return "on-watch" in situation.target.traits or situation.target_backed or situation.target_lit


def _one_row_up(situation: Situation) -> Effect:
    row = _row(situation)
    if row == ALERTED:
        return SetState("caution")
    # Storing nothing lets a later tip-off bring Caution again.
    return SetState("stealth" if _well_posted(situation) else None)


def _bonus(creature: Creature) -> list[Modifier]:
    numbers = osr(creature)
    return [(numbers.stealth, "stealth"), (numbers.dex_mod, "Dexterity"), (numbers.armour_stealth, "armour")]


def _stealthiness(creature: Creature) -> tuple[bool, int]:
    return "clanking" not in creature.traits, sum(amount for amount, _ in _bonus(creature))
