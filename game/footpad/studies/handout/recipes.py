"""What a sneak must roll, in words. They are read off sample rolls, so they suit any rules."""

import re
from collections.abc import Callable, Sequence

from footpad.dice.dice import Dice
from footpad.dice.record import Roll
from footpad.dice.seeded import SeededDice
from footpad.dice.thrown import signed
from footpad.rules.core.resolver import UNNOTICED, Result

Rule = Callable[[Dice], Result]

_SAMPLES = 24
_NEEDS = {"above": "over", "at least": "at least", "at most": "at most", "below": "under"}


def recipe(rule: Rule) -> str:
    """Such as "Stealth 1d20 + 6, needs over 12 (passive Perception)"."""
    samples = []
    for seed in range(_SAMPLES):
        rule(dice := SeededDice(seed))
        samples.append(dice.rolls)
    # A roll that only some samples make follows on from the check, and is no part of it.
    steps = [rolls for rolls in zip(*samples, strict=False) if len({roll.label for roll in rolls}) == 1]
    words = "; ".join(filter(None, map(_step, steps))) or "no roll"
    return words + _least_total(rule, [rolls[0] for rolls in steps])


def _step(rolls: Sequence[Roll]) -> str:
    first = rolls[0]
    if not first.faces and all(roll.text == first.text for roll in rolls):
        return first.text
    if not first.faces and first.target is None:
        return ""
    bonus = sum(amount for amount, _ in first.modifiers) if first.faces else 0
    words = f"{first.label} {first.dice}".strip() + f" {'−' if bonus < 0 else '+'} {abs(bonus)}" * bool(bonus)
    remarks = {roll.remark.partition(":")[0] for roll in rolls}  # After the colon comes the dropped die.
    if first.remark and len(remarks) == 1:
        words += f" ({remarks.pop()})"
    if first.target is None:
        return words
    if any(roll.target != first.target for roll in rolls):
        return f"{words}, needs {_NEEDS[first.relation]} {first.against or 'that'}"
    against = f" ({first.against})" * bool(first.against)
    return f"{words}, needs {_NEEDS[first.relation]} {signed(first.target)}{against}"


def _least_total(rule: Rule, rolls: Sequence[Roll]) -> str:
    """A script may compare its one die without saying with what. Then each face is tried."""
    thrown = [roll for roll in rolls if roll.faces]
    if len(thrown) != 1 or any(roll.target is not None for roll in rolls) or len(thrown[0].thrown) != 1:
        return ""
    if not (die := re.fullmatch(r"1?d(\d{1,3})", thrown[0].dice)):
        return ""
    faces = range(1, int(die[1]) + 1)
    passing = [face for face in faces if rule(SeededDice(0, forced=[face] * 2)).outcome == UNNOTICED]
    if not passing or passing != list(faces[passing[0] - 1 :]):
        return ""
    return f", needs at least {signed(passing[0] + sum(amount for amount, _ in thrown[0].modifiers))}"
