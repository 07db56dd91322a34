"""The sentries' future, tick by tick, as the real engine plays it with the player gone."""

from collections.abc import Container, Hashable
from copy import copy
from functools import cached_property
from typing import NamedTuple

from footpad.sim.events import Moved
from footpad.sim.game import Game
from footpad.sim.minds.percepts import Found
from footpad.sim.moves import Move
from footpad.sim.perception import clues
from footpad.sim.state.actor import FOREVER, Inventory, SentryActor
from footpad.sim.state.roster import OFF_MAP
from footpad.sim.turns.sentries import PATIENCE
from footpad.sim.verbs.handling import can_shut
from footpad.space.cells import bits

_WAIT = Move("wait")


class Key(NamedTuple):
    """What a route has changed."""

    toggled: int
    """A mask of the doors that are not as the sentries left them, and above those of the lamps put out."""
    taken: int
    """A mask of loot."""


class Calendar(NamedTuple):
    """Phases count ticks from `start`. The one after the last is `restart`, if the patrols repeat."""

    start: int
    phases: int
    restart: int | None

    def phase(self, tick: int) -> int:
        ticks = tick - self.start
        if self.restart is None or ticks < self.phases:
            return ticks
        return self.restart + (ticks - self.restart) % (self.phases - self.restart)


class _Outset(NamedTuple):
    key: Key
    open_doors: int
    lasting: tuple[Found, ...]
    """Clues that no route can put right, and that must not be found."""
    forgiven_loot: int
    lamps: int
    """A mask of those that a route may put out."""
    quiet: bool


class Moment:
    """The world at the end of one tick."""

    def __init__(self, game: Game, outset: _Outset, opened: int = 0) -> None:
        self.game, self.tick, self.outset = game, game.state.tick, outset
        self.opened = opened
        """The doors that sentries stepped through on this tick."""
        self.world = game.state.world
        self._staged = {0: self.world}
        self.active = [sentry for sentry in game.state.sentries if sentry.able]
        self.occupied = [sentry.at for sentry in game.state.sentries if not sentry.down]
        self.occupied += game.state.actors.avoided

    @classmethod
    def first(cls, game: Game, lamps: int = 0) -> "Moment":
        """A ghost run's traces so far count as the route's own, so the sentries rehearse without them."""
        stage, ghost = game.without_intruder(), game.state.ghost
        state, world, player = stage.state, stage.state.world, stage.state.player
        # Whatever of the player bears on no check is made alike, so that searches can share their caches.
        player.at, player.stance = OFF_MAP, "walk"
        player.inventory = Inventory(disguised=player.inventory.disguised)
        traces, ajar = tuple(clues.lying_about(stage)) if ghost else (), world.ajar if ghost else 0
        for sentry in state.sentries:
            sentry.known = sentry.known.union(traces)
        state.world = world._replace(doors=world.doors & ~ajar, ajar=world.ajar & ~ajar)
        lasting = tuple(clue for clue in traces if clue.kind not in ("door", "loot"))
        open_doors = state.world.doors & ~world.swinging
        forgiven = 0 if ghost else world.taken
        return cls(stage, _Outset(Key(ajar, world.taken), open_doors, lasting, forgiven, lamps, state.quiet))

    def next(self) -> "Moment":
        game = self.staged(0).copy()
        events, opened = game.step(_WAIT), 0
        for event in events if self.outset.open_doors else ():
            if isinstance(event, Moved):
                opened |= sum(s.doors for s in game.space.steps(event.start).values() if s.to == event.end)
        return Moment(game, self.outset, opened)

    def among(self, sentries: Container[int]) -> "Moment":
        """The same moment, for a player whom only these sentries can see or hear."""
        narrowed = copy(self)
        narrowed.active = [sentry for sentry in self.active if sentry.id in sentries]
        return narrowed

    def doors(self, toggled: int) -> int:
        return (self.world.doors | toggled) & ~self.shut_by_route(toggled) & self.lamp_bit(0) - 1

    def lamp_bit(self, index: int) -> int:
        return 1 << len(self.game.space.doors) + index

    def doused(self, toggled: int) -> int:
        """The lamps that the route has put out."""
        return toggled >> len(self.game.space.doors)

    def shut_by_route(self, toggled: int) -> int:
        return toggled & self.outset.open_doors

    def staged(self, toggled: int) -> Game:
        """The game with the route's doors and lamps, for putting questions to the engine."""
        if toggled not in self._staged:
            self._staged[toggled] = self.world._replace(
                doors=self.doors(toggled), doused=self.world.doused | self.doused(toggled)
            )
        self.game.state.world = self._staged[toggled]
        return self.game

    def finder(self, key: Key) -> tuple[int, Found] | None:
        """A sentry that would find a trace of the route on this tick, and the trace."""
        level, outset = self.game.level, self.outset
        left_open = key.toggled & ~level.space.doors_at_start & ~outset.open_doors & self.lamp_bit(0) - 1
        traces = [
            Found(level.loot[index], "loot", index) for index in bits(key.taken & ~outset.forgiven_loot)
        ]
        traces += [*outset.lasting, *(clues.door_clue(level.space, index) for index in bits(left_open))]
        traces += [clues.lamp_clue(level.space, index) for index in bits(self.doused(key.toggled))]
        if traces:
            game = self.staged(key.toggled)
            around = game.surroundings()
            for sentry in self.active:
                for trace in traces:
                    if clues.would_find(game, sentry, around, trace):
                        return sentry.id, trace
        return None

    def can_work(self, index: int, is_open: int) -> bool:
        """Whether a door can be shut, or else opened with no forcing."""
        return can_shut(self.game, index) if is_open else not self.world.locked >> index & 1

    @property
    def alarmed(self) -> bool:
        """What was left behind has led to an alarm by now."""
        return self.outset.quiet and not self.game.state.quiet

    @property
    def used_dice(self) -> int:
        return self.game.state.all_drawn

    @cached_property
    def signature(self) -> Hashable | None:
        """Equal on two ticks only if all that follows them is the same. None if that cannot be known."""
        state = self.game.state
        parts = [signature_of(sentry, self.tick) for sentry in state.sentries if not sentry.dead]
        if state.agenda or self.world.smoke or state.fight or None in parts:
            return None
        return self.tick % self.game.rules.world.round, self.world, state.player.own_facts(), *parts


def signature_of(sentry: SentryActor, tick: int) -> Hashable | None:
    """All of its own that decides what a sentry does next, if that can be known."""
    phase = sentry.brain.phase(tick) if sentry.able else ()
    if phase is None or (sentry.conditions and min(sentry.conditions.values()) < FOREVER):
        return None
    jostling = sentry.wants, min(sentry.blocked, PATIENCE + 1), max(-1, sentry.yields_until - tick)
    return sentry.facts(tick), phase, jostling


def rehearse(first: Moment, most_ticks: int, horizon: int) -> tuple[list[Moment], Calendar]:
    """The moments until the patrols repeat, if they do within `most_ticks`; otherwise up to `horizon`."""
    moments, phases = [first], dict[Hashable, int]()
    for phase in range(1, max(most_ticks, horizon) + 1):
        moments.append(moments[-1].next())
        if (signature := moments[-1].signature) is not None and phases.setdefault(signature, phase) != phase:
            return moments, Calendar(first.tick, phase, phases[signature])
    return moments[: horizon + 1], Calendar(first.tick, horizon, None)
