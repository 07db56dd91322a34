"""An occupancy search by several guards, who call out what they have cleared and where they are going."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from footpad.brains.belief import Chances
from footpad.brains.occupancy import Occupancy
from footpad.rules.core.parameters import ruling
from footpad.sim.minds.intents import Intent
from footpad.sim.minds.percepts import Percept, Told
from footpad.sim.minds.senses import Senses
from footpad.space.cells import Cell


class _Report(NamedTuple):
    lead: Cell
    lead_tick: int
    cleared: frozenset[Cell]
    target: Cell | None


class Team(Occupancy):
    """Search: shares one occupancy map by calling out, and splits up to take different ways out."""

    name = "team"

    class Settings(Occupancy.Settings):
        report_every: int = ruling(4, "Ticks between calling out.", least=1)
        berth: int = ruling(5, "Cells round a colleague's target that it leaves to that colleague.", least=1)

    settings: Settings
    _cleared: frozenset[Cell] = frozenset()
    _called: Cell | None = None

    def begin_search(self, senses: Senses) -> None:
        super().begin_search(senses)
        self._claims: dict[int, Cell] = {}
        self._called = None

    def notice(self, percept: Percept, senses: Senses) -> None:
        if (
            isinstance(percept, Told)
            and isinstance(report := percept.message, _Report)
            and self.mode == "Search"
        ):
            if report.lead_tick > self.lead_tick and report.lead != self.lead:
                self.lead, self.lead_tick = report.lead, report.lead_tick
                self.begin_search(senses)
            super().rule_out(report.cleared)
            if report.target:
                self._claims[percept.sender] = report.target
        super().notice(percept, senses)

    def search(self, senses: Senses) -> Intent:
        intent = super().search(senses)
        first_claim = self._called is None and self.target is not None
        if first_claim or (senses.tick + senses.number) % self.settings.report_every == 0:
            senses.call(_Report(self.lead, self.lead_tick, self._cleared, self.target))
            self._cleared, self._called = frozenset(), self.target
        return intent

    def rule_out(self, cells: Iterable[Cell]) -> None:
        cells = frozenset(cells)
        self._cleared |= cells
        super().rule_out(cells)

    def choose_target(self, senses: Senses, worth: Chances) -> None:
        assert self.ground is not None
        ground, berth = self.ground, self.settings.berth
        for x, y in self._claims.values():
            near = np.flatnonzero((abs(ground.x - x) < berth) & (abs(ground.y - y) < berth))
            gap = np.hypot(ground.x[near] - x, ground.y[near] - y)
            worth[near] *= np.minimum(1, (gap / berth) ** 4 + 1e-3)
        super().choose_target(senses, worth)
