"""What each thing that happens is worth to the intruder. The sentries get the opposite."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from footpad.api import arguments
from footpad.sim import events as ev
from footpad.sim.events import PLAYER

_REWARDED = frozenset((ev.Ended, ev.Took, ev.FightBegan, ev.Afflicted))


@dataclass(frozen=True, slots=True)
class Rewards:
    escape: float = 1.0
    ghost: float = 1.0
    """On top of `escape`."""
    caught: float = -1.0
    """For being killed or captured."""
    loot: float = 0.25
    fight: float = -0.25
    """Each time that a fight begins."""
    takedown: float = 0.0
    """For each sentry killed or put out."""
    tick: float = -0.002

    def __post_init__(self) -> None:
        for each in fields(self):
            arguments.number(f"the reward {each.name}", getattr(self, each.name))

    def earned(self, events: Iterable[ev.Event], ticks: int) -> float:
        total = self.tick * ticks
        for event in events:
            if type(event) not in _REWARDED:
                continue
            match event:
                case ev.Ended(result="escaped", ghost=ghost):
                    total += self.escape + self.ghost * ghost
                case ev.Ended():
                    total += self.caught
                case ev.Took(thing="loot"):
                    total += self.loot
                case ev.FightBegan():
                    total += self.fight
                case ev.Afflicted(who=who, condition="dead" | "unconscious") if who != PLAYER:
                    total += self.takedown
        return total
