"""Manah's Sneak Attack and Critical Hit modifiers for the Marvel Universe RPG."""

from collections.abc import Set
from typing import Literal, NamedTuple, get_args

from footpad.dice.dice import Dice
from footpad.dice.record import Modifier
from footpad.rules.core.creature import Creature
from footpad.rules.core.effects import Damage, Effect, OnOther, Spend
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import Action, Choice, Result, TakedownResolver
from footpad.rules.core.situation import Situation
from footpad.rules.systems.marvel.family import murpg
from footpad.rules.systems.wounds import FIGHT

_MOST_SPLITS = 3
Extra = Literal["sneak", "critical"]


class Blow(NamedTuple):
    """The stones aimed at one target, each with its reason, and the damage multiplier."""

    terms: tuple[Modifier, ...]
    multiplier: int

    @property
    def stones(self) -> int:
        return max(0, sum(amount for amount, _ in self.terms))

    def plus(self, stones: int, reason: str) -> "Blow":
        return Blow((*self.terms, (stones, reason)), self.multiplier)


class SneakAttack(TakedownResolver):
    """Stones against defense, with more for a sneak attack, and one d20 for a critical hit."""

    name = "sneak-attack"
    section = "murpg"
    actions = (Action("attack", "Spend stones on an attack.", kind="attack", good=("down", "hurt")),)

    critical_die: int = published(20, "The critical hit die's sides.", least=1, most=1000)
    no_vitals_immune: bool = published(True, "A target with no vitals takes no critical hits.")
    vicious_multiplier: int = published(2, "The multiplier that vicious gives.", least=1)
    vicious_stones: int = published(2, "What vicious adds to an attack that has that multiplier already.")
    lethal_multiplier: int = published(3, "The multiplier that lethal gives.", least=1)
    lethal_stones: int = published(4, "What lethal adds to an attack that has that multiplier already.")
    lethal_replaces_vicious: bool = ruling(True, "With both options, only lethal applies.")
    multiplier_can_fall: bool = ruling(False, "An option may lower a multiplier that is above its own.")
    feint_stones: int = published(2, "Stones given up to feint, with the superior option.", least=0)
    lightning_range: int = ruling(1, "Cells within which the lightning option works.", least=1)
    far_multiple: int = published(2, "Far range is this many times a weapon's range.", least=1)
    far_stones: int = ruling(1, "Stones that any attack at far range costs.", least=0)
    damage_per_health: int = ruling(3, "Each this much damage, or part of it, costs 1 health.", least=1)
    silent_sneak_attacks: bool = ruling(True, "A sneak attack that downs its targets is silent, unless loud.")
    recovery_per_health: int = ruling(1, "Energy regained each round for each point of health.", least=0)

    step_cost: int = published(1, "Cost level of improved, enhanced, superior, lightning, ranged or power.")
    far_cost: int = published(2, "Cost level of ranged-far or power-far.")
    vicious_cost: int = published(2, "Cost level of vicious.")
    lethal_cost: int = published(4, "Cost level of lethal.")
    critical_cost: int = published(2, "Added to critical for the cost level of Critical Hit.")
    immunity_cost: int = published(3, "White stones that immunity to critical hits costs.")

    def hit_points(self, creature: Creature) -> int:
        return murpg(creature).health

    def energy(self, creature: Creature) -> int:
        return murpg(creature).energy

    def recovery(self, creature: Creature) -> int:
        return murpg(creature).health * self.recovery_per_health

    def initiative(self, creature: Creature, dice: Dice) -> int:
        return dice.roll("Initiative", "0", [(murpg(creature).initiative, "initiative")])

    def reach(self, action: str, situation: Situation) -> float:
        """Anyone may shoot at far range. The far options make it a sneak attack."""
        weapon = situation.weapon
        return weapon.range * (1 if weapon.melee and "thrown" not in weapon.traits else self.far_multiple)

    def choices(self, action: str, situation: Situation) -> tuple[Choice, ...]:
        most = _affordable(situation)
        choices = [Choice("stones", "Stones to spend", 0, most, most)]
        if self._can_feint(situation):
            choices.append(
                Choice("feint", f"Feint, for {self.feint_stones} stones", 0, 1, self._feint_pays(situation))
            )
        for number, other in enumerate(situation.others[:_MOST_SPLITS], 1):
            label = f"Stones for {other.target.name} ({other.distance:.0f} away)"
            choices.append(Choice(f"split-{number}", label, 0, _pool(situation), 0))
        return (*choices, *_extra_choices(situation, "sneak"), *_extra_choices(situation, "critical"))

    def refusal(self, action: str, situation: Situation) -> str | None:
        if not 0 <= _spent(situation) <= _affordable(situation):
            return f"your action number and energy allow at most {_affordable(situation)} stones"
        shares = _shares(situation)
        if min(shares) < 0:
            return f"there are only {_pool(situation)} stones to share out"
        for kind in get_args(Extra):
            if min(extras := _extras(situation, kind)) < 0:
                return f"there are only {sum(extras)} {kind} stones to share out"
        for other, share in zip(situation.others, shares[1:], strict=False):
            if share and (other.cover == "total" or other.distance > self.reach(action, other)):
                return f"{other.target.name} is out of reach"
        return None

    def resolve(self, action: str, situation: Situation, dice: Dice) -> Result:
        shares, numbers = _shares(situation), murpg(situation.attacker)
        sneak, critical = _extras(situation, "sneak"), _extras(situation, "critical")
        aims = {
            index: aim
            for index, aim in enumerate((situation, *situation.others)[: len(shares)])
            if shares[index] or not index
        }
        blows = {
            index: self._blow(aim, shares[index], sneak[index], main=not index) for index, aim in aims.items()
        }
        landed = [index for index, aim in aims.items() if _gets_through(blows[index], aim, dice)]
        vital = [i for i in landed if not (self.no_vitals_immune and "no-vitals" in aims[i].target.traits)]
        # However many targets there are, there is one roll.
        if (
            vital
            and numbers.critical
            and dice.check("Critical hit?", f"d{self.critical_die}", at_most=numbers.critical)
        ):
            for index in vital:
                blows[index] = self._multiply(
                    blows[index].plus(critical[index], "critical"), numbers.critical_options
                )
        main, *rest = (self._hurt(aims[index], blows[index], index in landed, dice) for index in aims)
        others = [
            OnOther(index - 1, result.effects) for index, result in zip(list(aims)[1:], rest, strict=True)
        ]
        clean = all(result.outcome == "down" for result in (main, *rest)) and self._sneak_applies(situation)
        silent = self.silent_sneak_attacks and clean and "loud" not in situation.weapon.traits
        return Result(main.outcome, (Spend(_spent(situation)), *main.effects, *others), main.figures, silent)

    def _blow(self, situation: Situation, share: int, sneak: int, *, main: bool) -> Blow:
        """The attack before any critical hit. Only the main target can be feinted at."""
        blow = self._plain(situation, share)
        if self._sneak_applies(situation):
            return self._sneaky(situation, blow, sneak)
        if (
            main
            and self._can_feint(situation)
            and situation.choices.get("feint", self._feint_pays(situation))
        ):
            return self._sneaky(situation, blow.plus(-self.feint_stones, "feint"), sneak)
        return blow

    def _plain(self, situation: Situation, share: int) -> Blow:
        weapon = situation.weapon
        terms: tuple[Modifier, ...] = ((share, "shared"),)
        if share == _pool(situation):
            terms = (
                (_spent(situation), "spent"),
                (murpg(situation.attacker).bonus, "bonus"),
                (weapon.stones, weapon.name),
            )
        blow = Blow(terms, weapon.multiplier)
        return blow.plus(-self.far_stones, "far range") if situation.distance > weapon.range else blow

    def _sneaky(self, situation: Situation, blow: Blow, sneak: int) -> Blow:
        return self._multiply(blow.plus(sneak, "sneak attack"), murpg(situation.attacker).sneak_options)

    def _multiply(self, blow: Blow, options: Set[str]) -> Blow:
        if "vicious" in options and not ("lethal" in options and self.lethal_replaces_vicious):
            blow = self._raise(blow, "vicious", self.vicious_multiplier, self.vicious_stones)
        if "lethal" in options:
            blow = self._raise(blow, "lethal", self.lethal_multiplier, self.lethal_stones)
        return blow

    def _raise(self, blow: Blow, option: str, multiplier: int, stones: int) -> Blow:
        if blow.multiplier == multiplier:
            return blow.plus(stones, option)
        return Blow(blow.terms, multiplier if self.multiplier_can_fall else max(multiplier, blow.multiplier))

    def _sneak_applies(self, situation: Situation) -> bool:
        mine, theirs = murpg(situation.attacker), murpg(situation.target)
        if not mine.sneak:
            return False
        quicker = (
            mine.agility > theirs.agility
            and mine.speed > theirs.speed
            and mine.initiative > theirs.initiative
        )
        near = situation.distance <= self.lightning_range
        if "lightning" in mine.sneak_options and situation.opening and quicker and near:
            return True
        exposed = (
            situation.awareness == "unaware"
            or (situation.awareness == "unsuspecting" and "improved" in mine.sneak_options)
            or (situation.awareness == "hampered" and "enhanced" in mine.sneak_options)
        )
        return exposed and _weapon_suits(situation)

    def _can_feint(self, situation: Situation) -> bool:
        mine = murpg(situation.attacker)
        return (
            mine.sneak > 0
            and "superior" in mine.sneak_options
            and situation.awareness == "ready"
            and _action_number(situation) > murpg(situation.target).intelligence
            and _shares(situation)[0] >= self.feint_stones
            and _weapon_suits(situation)
            and not self._sneak_applies(situation)
        )

    def _feint_pays(self, situation: Situation) -> int:
        plain, sneak = self._plain(situation, _shares(situation)[0]), _extras(situation, "sneak")[0]
        feinted = self._sneaky(situation, plain.plus(-self.feint_stones, "feint"), sneak)
        return int((_damage(feinted, situation), feinted.stones) > (_damage(plain, situation), plain.stones))

    def _hurt(self, situation: Situation, blow: Blow, landed: bool, dice: Dice) -> Result:
        if not landed:
            return Result("blocked", (FIGHT,), {"damage": 0, "attack": blow.stones})
        target, damage = murpg(situation.target), _damage(blow, situation)
        lost = -(-damage // self.damage_per_health)
        dice.note(
            f"Damage ({blow.stones} − {target.defense}) × {blow.multiplier} = {damage}, costing {lost} health"
        )
        down = lost >= target.health - situation.wounds
        effects: tuple[Effect, ...] = (Damage(lost),) if down else (Damage(lost), FIGHT)
        return Result("down" if down else "hurt", effects, {"damage": damage, "attack": blow.stones})

    def costs(self, creature: Creature) -> dict[str, int]:
        """What the creature's modifiers cost: levels, or white stones for the immunity."""
        numbers, costs = murpg(creature), {}
        if numbers.sneak:
            options = numbers.sneak_options
            steps = len(options & {"improved", "enhanced", "superior", "lightning"})
            reach = sum(
                self.far_cost if f"{kind}-far" in options else self.step_cost * (kind in options)
                for kind in ("ranged", "power")
            )
            costs["sneak-attack"] = (
                numbers.sneak + steps * self.step_cost + reach + self._multiplier_cost(options)
            )
        if numbers.critical:
            options_cost = self._multiplier_cost(numbers.critical_options)
            costs["critical-hit"] = numbers.critical + self.critical_cost + options_cost
        if "no-vitals" in creature.traits:
            costs["critical-immunity"] = self.immunity_cost
        return costs

    def _multiplier_cost(self, options: Set[str]) -> int:
        lethal = "lethal" in options
        vicious = "vicious" in options and not (lethal and self.lethal_replaces_vicious)
        return self.lethal_cost * lethal + self.vicious_cost * vicious


def _action_number(situation: Situation) -> int:
    numbers = murpg(situation.attacker)
    return numbers.close if situation.wielded.melee else numbers.ranged


def _affordable(situation: Situation) -> int:
    return max(0, min(_action_number(situation), murpg(situation.attacker).energy - situation.spent))


def _spent(situation: Situation) -> int:
    return situation.choices.get("stones", _affordable(situation))


def _pool(situation: Situation) -> int:
    return max(0, _spent(situation) + murpg(situation.attacker).bonus + situation.weapon.stones)


def _shares(situation: Situation) -> list[int]:
    """The stones for the main target, then for each of the others."""
    others = [
        situation.choices.get(f"split-{n}", 0) for n, _ in enumerate(situation.others[:_MOST_SPLITS], 1)
    ]
    return [_pool(situation) - sum(others), *others]


def _extras(situation: Situation, kind: Extra) -> list[int]:
    """The sneak or critical stones for the main target, then for each of the others.

    Those that the attacker has not placed follow its shares, and the odd ones go to the main target.
    """
    stones, shares = getattr(murpg(situation.attacker), kind), _shares(situation)
    chosen = [situation.choices.get(f"{kind}-{n}") if share else 0 for n, share in enumerate(shares[1:], 1)]
    left, others = stones - sum(filter(None, chosen)), []
    for share, given in zip(shares[1:], chosen, strict=True):
        if given is None:
            given = max(0, min(left, stones * share // max(1, sum(shares))))
            left -= given
        others.append(given)
    return [left, *others]


def _extra_choices(situation: Situation, kind: Extra) -> list[Choice]:
    """One for each other target that the attack is split to."""
    extras = _extras(situation, kind)
    aims = zip(situation.others, _shares(situation)[1:], extras[1:], strict=False)
    return [
        Choice(f"{kind}-{number}", f"{kind.title()} stones for {other.target.name}", 0, sum(extras), extra)
        for number, (other, share, extra) in enumerate(aims, 1)
        if share and sum(extras)
    ]


def _weapon_suits(situation: Situation) -> bool:
    """Close combat always does. A ranged weapon or a power needs its option."""
    weapon, options = situation.wielded, murpg(situation.attacker).sneak_options
    return weapon.melee or any(
        f"{kind}-far" in options or (kind in options and situation.distance <= weapon.range)
        for kind in weapon.traits & {"ranged", "power"}
    )


def _gets_through(blow: Blow, situation: Situation, dice: Dice) -> bool:
    return dice.compare("Stones", blow.terms, above=murpg(situation.target).defense, against="defense")


def _damage(blow: Blow, situation: Situation) -> int:
    return max(0, blow.stones - murpg(situation.target).defense) * blow.multiplier
