"""A search after Damián Isla's occupancy maps: probability spreads, and looking clears it."""

from collections.abc import Iterable, Mapping

import numpy as np

from footpad.brains.belief import Chances, Ground
from footpad.brains.guard import Guard
from footpad.rules.core.parameters import ruling
from footpad.sim.minds.intents import Intent
from footpad.sim.minds.senses import Senses
from footpad.space.cells import Cell

_FAINT = 0.01
_STRIDE = 10


class Occupancy(Guard):
    """Search: goes where the intruder is likeliest to be by now."""

    name = "occupancy"

    class Settings(Guard.Settings):
        spread: int = ruling(
            3, "Random steps that the intruder is thought to take each tick.", least=1, most=20
        )
        radius: int = ruling(24, "Cells from the last sighting that the map covers.", least=2, most=128)

    settings: Settings
    ground: Ground | None = None
    chances: Chances
    target: Cell | None = None

    def begin_search(self, senses: Senses) -> None:
        self.ground, self.target = Ground.around(senses.space, self.lead, self.settings.radius), None
        head_start = min(senses.tick - self.lead_tick, self.settings.radius)
        self.chances = self.ground.spread(self.ground.certain(self.lead), head_start * self.settings.spread)

    def search(self, senses: Senses) -> Intent:
        assert self.ground is not None
        self.chances = self.ground.spread(self.chances, self.settings.spread)
        self.rule_out(senses.looked_at())
        if not self.chances.any():
            self.chances = self.ground.spread(self.ground.certain(self.lead), self.settings.radius)
        if (
            self.target is None
            or self.chances[self.ground.places([self.target])[0]] < _FAINT * self.chances.max()
        ):
            self.choose_target(senses, self.chances / (self.ground.away_from(senses.at) + _STRIDE))
        assert self.target is not None
        if step := self.walk_to(senses, self.target, run=self.hurrying(senses) and len(self.plan()) > 4):
            return step
        self.target = None
        return self.look_about(senses)

    def rule_out(self, cells: Iterable[Cell]) -> None:
        """The intruder is not on these, so is the likelier to be anywhere else."""
        assert self.ground is not None
        self.chances[self.ground.places(cells)] = 0
        if total := self.chances.sum():
            self.chances /= total

    def choose_target(self, senses: Senses, worth: Chances) -> None:
        assert self.ground is not None
        self.target = self.ground.cell(int(worth.argmax()))

    def heat(self, tick: int) -> Mapping[Cell, float]:
        if self.mode != "Search" or self.ground is None or not self.chances.any():
            return super().heat(tick)
        shares = self.chances / self.chances.max()
        return {
            self.ground.cell(place): float(shares[place])
            for place in np.flatnonzero(shares > _FAINT).tolist()
        }
