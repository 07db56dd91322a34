"""House rules that keep memory, one for each way of keeping it."""

from typing import ClassVar

from footpad.plugin import Action, Deed, Result, SetState, StealthResolver, ruling, srd5

PASSED, FAILED = Result("unnoticed"), Result("noticed")


def passed(*effects):
    return Result("unnoticed", effects)


def beats_passive(situation, dice):
    return dice.check(
        "Stealth",
        "d20",
        [(srd5(situation.attacker).stealth, "")],
        above=10 + srd5(situation.target).perception,
    )


class OneSlipEach(StealthResolver):
    name = "one-slip-each"
    rounds: int = ruling(0, "How long a sentry stays wary; 0 is for good.")

    def sneak(self, situation, dice):
        if dice.check("Sneak", "d6", at_least=4):
            return PASSED
        return FAILED if situation.state == "wary" else passed(SetState("wary", self.rounds or None))


class BrieflyWary(OneSlipEach):
    name = "briefly-wary"
    rounds: int = ruling(1, "How long a sentry stays wary.")


class SharedSlips(StealthResolver):
    name = "shared-slips"
    size: int = ruling(2, "Slips that give the sneak away.")

    def sneak(self, situation, dice):
        slips = situation.recall("slips", 0, on="level") + (not beats_passive(situation, dice))
        return passed(SetState(slips or None, key="slips", on="level")) if slips < self.size else FAILED


class CoolingClock(SharedSlips):
    name = "cooling-clock"

    def each_round(self, minds, dice):
        slips = dict(minds.level).get("slips", 0)
        cools = slips and dice.check("Cools", "d2", at_least=2)
        return (SetState(slips - 1 or None, key="slips", on="level"),) if cools else ()


class RisingTension(SharedSlips):
    """Time fills the clock, from the first round on, so there is no waiting for the best moment."""

    name = "rising-tension"
    size: int = ruling(4, "Slips that give the sneak away.")

    def each_round(self, minds, dice):
        slips = dict(minds.level).get("slips", 0) + dice.roll("Tension", "d2") - 1
        return (SetState(min(slips, self.size) or None, key="slips", on="level"),)


class StandingRoll(StealthResolver):
    name = "standing-roll"

    def sneak(self, situation, dice):
        total = situation.recall("total", on="attacker") or dice.roll("Stealth", "d4")
        needed = 2 if situation.trigger == "approach" else 3
        return passed(SetState(total, key="total", on="attacker")) if total >= needed else FAILED


class Familiar(StealthResolver):
    """Each check passed makes the next against that sentry easier, and crouching helps."""

    name = "familiar"
    triggers: ClassVar = frozenset({"glimpse", "approach", "pass"})
    actions = (Action("lift", "Take loot from under a nose.", "other", "loot", ("lifted",)),)

    def sneak(self, situation, dice):
        known = situation.recall("known", 0, on="pair")
        if dice.check("Sneak", "d6", [(2 * known + (situation.stance == "crouch"), "")], at_least=4):
            return passed(SetState(1, key="known", on="pair"))
        return FAILED

    def needs_check(self, action, situation):
        return True

    def resolve(self, action, situation, dice):
        return Result("lifted", (Deed("steal"),))


class Hiding(StealthResolver):
    """`hide` may be tried again until it goes well, but not in a cone, and a check uses it up."""

    name = "hiding"
    actions = (Action("hide", "Hide.", "other", "self", ("hidden", "exposed")),)

    def sneak(self, situation, dice):
        bonus = [(2 * situation.recall("hidden", False, on="attacker"), "")]
        return (
            passed(SetState(None, key="hidden", on="attacker"))
            if dice.check("Sneak", "d6", bonus, at_least=4)
            else FAILED
        )

    def refusal(self, action, situation):
        return "you are in its cone" if situation.in_cone else None

    def resolve(self, action, situation, dice):
        roll = dice.roll("Hide", "d3") if dice.check("Quietly", "d10", at_least=2) else 0
        if not roll:
            return Result("botched")
        return Result(
            "hidden" if roll == 3 else "exposed", (SetState(roll == 3 or None, key="hidden", on="attacker"),)
        )


class Counting(StealthResolver):
    """Memory without end."""

    name = "counting"

    def sneak(self, situation, dice):
        total = situation.recall("total", 0, on="level") + dice.roll("Noise", "d20")
        return passed(SetState(total, key="total", on="level")) if total % 7 else FAILED


NAMES = (
    "one-slip-each",
    "briefly-wary",
    "shared-slips",
    "cooling-clock",
    "rising-tension",
    "standing-roll",
    "familiar",
    "hiding",
)
