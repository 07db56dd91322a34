"""Looks up a run's game and events at any tick, even in the middle of a move. It needs no window."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from footpad.sim.events import Event
from footpad.sim.game import Game
from footpad.sim.replay.playback import tick_by_tick
from footpad.ui.history.session import SessionTurn


class TickSnapshot(NamedTuple):
    game: Game
    events: Sequence[Event]
    """What happened in that tick."""


class TickIndex:
    def __init__(self, turns: Sequence[SessionTurn]) -> None:
        self.turns, self.ticks = turns, [turn.game.ticks for turn in turns]
        self._inside: tuple[int, list[TickSnapshot]] = 0, []

    def turn_at(self, tick: int) -> int:
        """The number of the last turn that had ended by this tick."""
        return bisect_right(self.ticks, tick) - 1

    def at(self, tick: int) -> TickSnapshot:
        first, last = bisect_left(self.ticks, tick), self.turn_at(tick)
        if last < first:
            return self._snapshots(first)[tick - self.ticks[last] - 1]
        several = first and self.ticks[first - 1] < tick - 1
        events = list(self._snapshots(first)[-1].events if several else self.turns[first].events)
        events += [event for turn in self.turns[first + 1 : last + 1] for event in turn.events]
        return TickSnapshot(self.turns[last].game, events)

    def _snapshots(self, number: int) -> list[TickSnapshot]:
        """A snapshot for each tick of a turn that took several."""
        if self._inside[0] != number:
            before, turn = self.turns[number - 1 : number + 1]
            snapshots = tick_by_tick(before.game, turn.events, turn.game.ticks)
            self._inside = number, [TickSnapshot(*snapshot) for snapshot in snapshots]
        return self._inside[1]
