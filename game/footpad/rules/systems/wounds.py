"""How a plain blow ends, in every system that counts hit points."""

from footpad.rules.core.effects import Damage, Effect, Fight
from footpad.rules.core.resolver import Result

FIGHT = Fight()


def miss(fight: Fight = FIGHT) -> Result:
    """No damage, and a fight."""
    return Result("miss", (fight,), {"damage": 0})


def wound(damage: int, left: int, fight: Fight = FIGHT, on_kill: tuple[Effect, ...] = ()) -> Result:
    """`dead` if the damage reaches the hit points left; otherwise `hurt`, and a fight."""
    if damage >= left:
        return Result("dead", (Damage(damage), *on_kill), {"damage": damage})
    return Result("hurt", (Damage(damage), fight), {"damage": damage})
