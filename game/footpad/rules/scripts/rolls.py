"""A script's `roll` or `check`, with all its arguments worked out."""

from typing import NamedTuple

from footpad.dice.chances import check_ways, roll_ways
from footpad.dice.dice import Dice, Goal
from footpad.dice.expression import Expression, counting_steps, parse
from footpad.dice.pool import MOST_EXPLOSIONS
from footpad.errors import FootpadError
from footpad.rules.scripts import limits
from footpad.rules.scripts.tally import Tally
from footpad.rules.scripts.values import Mistake, bounded, number, word


def dice_of(value: object) -> Expression:
    """Dice that are written as text, or a plain number."""
    try:
        return parse(str(number(value)) if isinstance(value, int) else word(value))
    except FootpadError as error:
        if isinstance(value, str) and "{" in value:
            raise Mistake(f'to put a value into dice, write f before the quotes: f"{value[:40]}".') from None
        raise Mistake(str(error)) from None


class Throw(NamedTuple):
    dice: Expression
    bonus: int
    edge: int
    """1 for advantage, and -1 for disadvantage."""
    minimum: int | None = None
    goal: Goal | None = None
    """A check has one."""
    against: str = ""

    @property
    def playing_steps(self) -> int:
        pools = self.dice.pools
        thrown = sum([abs(pool.number) * (MOST_EXPLOSIONS if pool.style.explode else 1) for pool in pools])
        return 40 + 8 * thrown * (2 if self.edge else 1)

    @property
    def counting_steps(self) -> int:
        return counting_steps(self.dice, limits.STEPS)

    def play(self, dice: Dice, label: str) -> int:
        modifiers = [(self.bonus, "")]
        better, worse = self.edge > 0, self.edge < 0
        if (goal := self.goal) is None:
            total = dice.roll(
                label, self.dice, modifiers, minimum=self.minimum, advantage=better, disadvantage=worse
            )
            return bounded(total)
        verdict = dice.check(
            label,
            self.dice,
            modifiers,
            above=goal.target if goal.relation == "above" else None,
            at_least=goal.target if goal.relation == "at least" else None,
            at_most=goal.target if goal.relation == "at most" else None,
            below=goal.target if goal.relation == "below" else None,
            against=self.against,
            advantage=better,
            disadvantage=worse,
            naturals=goal.naturals,
        )
        return bool(verdict)

    def results(self) -> Tally[int]:
        try:
            if self.goal is None:
                totals = roll_ways(self.dice, self.bonus, self.minimum, self.edge)
                return Tally({bounded(total): ways for total, ways in totals.values}, totals.total)
            verdicts = check_ways(self.dice, self.bonus, self.goal, self.edge)
        except FootpadError as error:
            raise Mistake(str(error)) from None
        return Tally({bool(verdict): ways for verdict, ways in verdicts.values}, verdicts.total)
