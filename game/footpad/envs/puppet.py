"""A brain whose choices are made from outside, and the numbered actions that it takes."""

import numpy as np
from numpy.typing import NDArray

from footpad.sim.minds.brain import Brain
from footpad.sim.minds.intents import Attack, Intent, Stand, Step
from footpad.sim.minds.percepts import Alerted, Percept, Seen, Told
from footpad.sim.minds.senses import Senses
from footpad.sim.state.roster import OFF_MAP
from footpad.space.cells import DIRECTIONS, Cell

ACTIONS = ("stand", *DIRECTIONS, *(f"face:{way}" for way in DIRECTIONS), "attack", "shout")
_INTENTS: tuple[Intent, ...] = (
    Stand(),
    *(Step(way, strike=True) for way in DIRECTIONS),
    *map(Stand, DIRECTIONS),
    Attack(),
    Stand(),
)
_ATTACK, _SHOUT = ACTIONS.index("attack"), ACTIONS.index("shout")
_MEMORY = 24
"""Ticks for which it stays hunting after a sighting, or suspicious after anything else."""


class Puppet(Brain):
    """Its mood follows what it perceives, because the rules need one."""

    mode = "Learned"
    reason = "a policy chooses"
    action = 0
    lead: Cell | None = None
    _lead_tick = _seen_tick = -_MEMORY

    def notice(self, percept: Percept, senses: Senses) -> None:
        if not isinstance(percept, Told):
            self.lead, self._lead_tick = percept.at, senses.tick
            if isinstance(percept, Seen) or (isinstance(percept, Alerted) and percept.level == "alarm"):
                self._seen_tick = senses.tick
            elif isinstance(percept, Alerted) and percept.level == "calm":
                self._lead_tick = self._seen_tick = senses.tick - _MEMORY
            self._settle(senses.tick)

    def act(self, senses: Senses) -> Intent:
        self._settle(senses.tick)
        if self.action == _SHOUT and self.lead and self.freshness(senses.tick):
            senses.shout(self.lead)
        return _INTENTS[self.action]

    def freshness(self, tick: int) -> float:
        """From 1 for a lead of this tick, down to 0."""
        return max(0, 1 - (tick - self._lead_tick) / _MEMORY)

    def mask(self, senses: Senses) -> NDArray[np.int8]:
        if senses.at == OFF_MAP:  # It has yet to arrive, and can only stand.
            return np.eye(1, len(ACTIONS), dtype=np.int8).ravel()
        mask, steps = np.ones(len(ACTIONS), np.int8), senses.space.steps(senses.at)
        mask[1:9] = [way in steps for way in DIRECTIONS]
        mask[_ATTACK], mask[_SHOUT] = self._seen_tick >= senses.tick, self.freshness(senses.tick) > 0
        return mask

    def _settle(self, tick: int) -> None:
        hunting = tick - self._seen_tick < _MEMORY
        self.mood = "hunting" if hunting else "suspicious" if self.freshness(tick) else "calm"
