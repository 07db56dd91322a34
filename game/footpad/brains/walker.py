"""Getting from here to there, which every shipped brain needs."""

from footpad.sim.minds.brain import Brain
from footpad.sim.minds.intents import Stand, Step
from footpad.sim.minds.senses import Senses
from footpad.space.cells import Cell, toward, turn

_WORTHWHILE_DETOUR = 4


class Walker(Brain):
    """A brain that keeps the path it is on."""

    _way: tuple[Cell, ...] = ()
    _place = 0

    def walk_to(self, senses: Senses, goal: Cell, *, run: bool = False, strike: bool = False) -> Step | None:
        """The next step to a goal, or None once there or if there is no way."""
        at = senses.at
        if at == goal:
            self._way = ()
            return None
        if self._way[-1:] == (goal,) and at in self._way[self._place : self._place + 3]:
            self._place = self._way.index(at, self._place)
        else:
            path = senses.space.path(at, goal)
            self._way, self._place = path.cells if path else (), 0
        if senses.blocked == 1 and self._way:
            self._go_round_colleagues(senses, goal)
        ahead = self._way[self._place + 1 : self._place + 3]
        if not ahead:
            return None
        then = toward(*ahead) if run and len(ahead) == 2 else None
        return Step(toward(at, ahead[0]), then, strike)

    def walk_beside(self, senses: Senses, thing: Cell, *, run: bool = False) -> Step | None:
        """The next step towards something that need not be, or cannot be, stood on."""
        space, at, spots = senses.space, senses.at, senses.space.beside(thing)
        if at == thing or at in spots:
            return None
        if self._way and self._way[-1] in spots:
            return self.walk_to(senses, self._way[-1], run=run)
        paths = [path for spot in spots if (path := space.path(at, spot))]
        return self.walk_to(senses, min(paths, key=lambda p: p.length).cells[-1], run=run) if paths else None

    def look_about(self, senses: Senses) -> Stand:
        """Turn a quarter circle every other tick."""
        self._way = ()
        return Stand(turn(senses.facing, 2) if senses.tick % 2 else None)

    def plan(self) -> tuple[Cell, ...]:
        return self._way[self._place + 1 :]

    def _go_round_colleagues(self, senses: Senses, goal: Cell) -> None:
        detour = senses.space.path(senses.at, goal, avoid=set(senses.colleagues()))
        if detour and len(detour.cells) <= len(self._way) - self._place + _WORTHWHILE_DETOUR:
            self._way, self._place = detour.cells, 0
