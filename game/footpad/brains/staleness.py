"""A patrol after Al Enezi and Verbrugge, "Dynamic Guard Patrol in Stealth Games" (2020), on a grid."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpad.brains.guard import Guard
from footpad.rules.core.parameters import ruling
from footpad.sim.minds.intents import Intent
from footpad.sim.minds.percepts import Percept, Told
from footpad.sim.minds.senses import Senses
from footpad.space.cells import Cell

_NEVER = np.iinfo(np.int32).max
_PATCH = 5


class _Rounds(NamedTuple):
    """What one guard tells another in passing."""

    looked: NDArray[np.int32]
    goal: Cell | None


class Staleness(Guard):
    """Patrol: goes where nobody has looked for longest, for the walk that it costs."""

    name = "staleness"

    class Settings(Guard.Settings):
        stride: int = ruling(12, "Cells added to every distance; more makes far places tempting.", least=1)
        chat_every: int = ruling(6, "Ticks between telling those in earshot where it has looked.", least=1)

    settings: Settings
    _goal: Cell | None = None

    def begin(self, senses: Senses) -> None:
        super().begin(senses)
        self._looked = np.where(senses.space.standable, -1, _NEVER).astype(np.int32)
        self._their_goals: dict[int, Cell | None] = {}

    def notice(self, percept: Percept, senses: Senses) -> None:
        if isinstance(percept, Told) and isinstance(percept.message, _Rounds):
            np.maximum(self._looked, percept.message.looked, out=self._looked)
            self._their_goals[percept.sender] = percept.message.goal
        super().notice(percept, senses)

    def patrol(self, senses: Senses) -> Intent:
        x, y = np.array(senses.looked_at()).T
        self._looked[y, x] = senses.tick
        if self._goal is None or self._looked[self._goal[::-1]] >= senses.tick - 1:
            self._goal = self._stalest(senses)
        if (senses.tick + senses.number) % self.settings.chat_every == 0:
            senses.call(_Rounds(self._looked, self._goal))
        return self.walk_to(senses, self._goal) or self.look_about(senses)

    def heat(self, tick: int) -> Mapping[Cell, float]:
        if not self.mode.startswith("Patrol"):
            return super().heat(tick)
        age = self._ages(tick)
        y, x = age.nonzero()
        return dict(
            zip(zip(x.tolist(), y.tolist(), strict=True), (age[y, x] / age.max()).tolist(), strict=True)
        )

    def _ages(self, tick: int) -> NDArray[np.float64]:
        return np.maximum(0.0, tick - self._looked.astype(np.float64))

    def _stalest(self, senses: Senses) -> Cell:
        from scipy.ndimage import uniform_filter

        age, reach = self._ages(senses.tick), int(senses.sight_range)
        # A whole stale room is worth more than one stale corner, and one that a colleague is bound for, less.
        worth = np.sqrt(age * uniform_filter(age, _PATCH).clip(0))
        for x, y in filter(None, self._their_goals.values()):
            worth[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] /= 4
        self._their_goals.clear()
        score = worth / (senses.space.distances(senses.at) + self.settings.stride)
        y, x = divmod(int(score.argmax()), senses.space.width)
        return (x, y) if score[y, x] > 0 else senses.at
