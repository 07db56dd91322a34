"""A patrol with no plan at all: the baseline that the others should beat."""

from footpad.brains.guard import Guard
from footpad.rules.core.parameters import ruling
from footpad.sim.minds.intents import Intent
from footpad.sim.minds.senses import Senses
from footpad.space.cells import Cell

_TRIES = 20


class Wander(Guard):
    """Patrol: walks to one random cell after another."""

    name = "wander"

    class Settings(Guard.Settings):
        roam: int = ruling(16, "How far off, on each axis, the next cell may be.", least=1)
        pause: int = ruling(2, "Ticks spent looking round on arriving.", least=0)

    settings: Settings
    _goal: Cell | None = None
    _rest_until = 0

    def patrol(self, senses: Senses) -> Intent:
        if self._goal is None and senses.tick > self._rest_until:
            self._goal = self._pick(senses)
        if self._goal:
            if step := self.walk_to(senses, self._goal):
                return step
            self._goal, self._rest_until = None, senses.tick + self.settings.pause - 1
        return self.look_about(senses)

    def _pick(self, senses: Senses) -> Cell | None:
        space, (x, y), roam = senses.space, senses.at, self.settings.roam
        columns = range(max(0, x - roam), min(space.width, x + roam + 1))
        rows = range(max(0, y - roam), min(space.height, y + roam + 1))
        for _ in range(_TRIES):
            cell = columns[senses.random(len(columns))], rows[senses.random(len(rows))]
            if cell != senses.at and space.connected(senses.at, cell):
                return cell
        return None
