"""The sentries' future, tick by tick, as the real engine plays it with the player gone."""

from collections.abc import Hashable
from functools import cached_property

from footpad.sim.events import Discovered, Moved, Reacted
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.state import FOREVER

_WAIT = Move("wait")


class Moment:
    """The world at the end of one tick. `toggled` is always the mask of doors that the route has changed."""

    def __init__(self, game: Game, open_at_first: int, opened: int = 0, disturbed: bool = False) -> None:
        self.game, self.tick, self.disturbed = game, game.state.tick, disturbed
        self.opened = opened
        """The doors that sentries stepped through on this tick."""
        self.own_doors, self.swinging = game.state.doors, game.state.swinging
        self._open_at_first = open_at_first
        self.active = [sentry for sentry in game.state.sentries if sentry.able]
        self.occupied = [sentry.at for sentry in game.state.sentries if not sentry.down]

    @classmethod
    def first(cls, game: Game) -> "Moment":
        return cls(game.without_intruder(), game.state.doors & ~game.state.swinging)

    def next(self) -> "Moment":
        self.game.state.doors = self.own_doors
        game = self.game.copy()
        events, opened = game.step(_WAIT), 0
        for event in events if self._open_at_first else ():
            if isinstance(event, Moved):
                opened |= sum(s.doors for s in game.space.steps(event.start).values() if s.to == event.end)
        disturbed = any(isinstance(event, Discovered | Reacted) for event in events)
        return Moment(game, self._open_at_first, opened, disturbed)

    def doors(self, toggled: int) -> int:
        return (self.own_doors | toggled) & ~(toggled & self._open_at_first)

    def shut_by_route(self, toggled: int) -> int:
        return toggled & self._open_at_first

    def staged(self, toggled: int) -> Game:
        """The game with the route's doors, for putting questions to the engine."""
        self.game.state.doors = self.doors(toggled)
        return self.game

    @cached_property
    def doorways_in_use(self) -> set[int]:
        """The doors that a sentry, on its feet or not, keeps from shutting."""
        cells = {sentry.at for sentry in self.game.state.sentries}
        return {door.index for door in self.game.space.doors if not cells.isdisjoint(door.blocks)}

    @property
    def used_dice(self) -> int:
        state = self.game.state
        return state.drawn + sum(sentry.drawn for sentry in state.sentries)

    @cached_property
    def signature(self) -> Hashable | None:
        """Equal on two ticks only if all that follows them is the same. None if that cannot be known."""
        state, parts = self.game.state, []
        if state.agenda or state.smoke or state.fight_began is not None:
            return None
        for s in state.sentries:
            phase = s.brain.phase(self.tick) if s.able else ()
            if phase is None or s.spell_until > self.tick or any(t < FOREVER for t in s.conditions.values()):
                return None
            yields = max(-1, s.yields_until - self.tick)
            parts.append((s.at, s.facing, phase, s.wants, min(s.blocked, 3), yields, s.moved_at == self.tick))
        return self.tick % self.game.world.round, self.own_doors, self.swinging, tuple(parts)
