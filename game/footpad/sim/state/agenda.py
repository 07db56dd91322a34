"""What is still to come of actions that take rounds."""

from typing import NamedTuple

from footpad.dice.record import Roll
from footpad.rules.core.effects import Effect
from footpad.sim.events import Acted


class Due(NamedTuple):
    """A roll to show, an effect to carry out or an outcome to tell, once its tick comes."""

    tick: int
    actor: int
    target: int | None
    happening: Roll | Effect | Acted
