"""The d20 that a fifth-edition creature throws, with its advantage, its luck and its Reliable Talent."""

from functools import lru_cache
from typing import NamedTuple

from footpad.dice.expression import Expression
from footpad.dice.pool import DicePool, DiceStyle, FaceTest, Keep
from footpad.rules.core.creature import Creature

_ONES = FaceTest("=", 1)


class D20(NamedTuple):
    """What to hand to `Dice.roll` or `Dice.check`."""

    dice: Expression
    advantage: bool = False
    disadvantage: bool = False


def d20(
    roller: Creature, *, advantage: bool = False, disadvantage: bool = False, least: int | None = None
) -> D20:
    """Advantage and disadvantage cancel. A die that shows less than `least` counts as that."""
    return _d20("lucky" in roller.traits, advantage - disadvantage, least)


@lru_cache(maxsize=64)
def _d20(lucky: bool, edge: int, least: int | None) -> D20:
    style = DiceStyle(reroll=_ONES if lucky else None, minimum=least)
    if lucky and edge:
        # The two dice share one reroll, so they are one pool and not the same roll made twice.
        style = style._replace(keep=Keep("kh" if edge > 0 else "kl", 1), one_reroll=True)
        return D20(Expression.of([DicePool(2, 20, style)]))
    return D20(Expression.of([DicePool(1, 20, style)]), edge > 0, edge < 0)
