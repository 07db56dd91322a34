"""A level, its state and its source of chance: what every part of the tick works on."""

from collections.abc import Callable, Mapping
from math import lcm
from typing import NamedTuple, TypeVar

from footpad.dice.dice import Dice
from footpad.rules.core.creature import Creature
from footpad.rules.core.memory import BLANK, Everyone, Memory, Mind, Minds, Recollection
from footpad.sim.events import Ended, Ending, Event, Rolled
from footpad.sim.minds.beat import Beat
from footpad.sim.minds.senses import Senses
from footpad.sim.senses.eyes import SHUT_EYES, Eyes
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.setup.level import Level
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.agenda import Due
from footpad.sim.state.chance import Chance, Occasion
from footpad.sim.state.state import State, World
from footpad.space.cells import Cell
from footpad.space.features import Lamp

T = TypeVar("T")


class Impossible(Exception):
    """A move cannot be made now. The message says why."""


class Passage(NamedTuple):
    """The cells that an actor stood on during a tick, and those of any entrance that it went through."""

    cells: tuple[Cell, ...]
    entrance: frozenset[Cell]


class Stage:
    """The engine's modules are functions of this. Programs use its subclass, `Game`."""

    senses: list[Senses]
    """One for each sentry's brain."""
    _around: Surroundings
    first_release = False
    """For its replays: the last step goes unwatched, a shot from afar rolls no sneak check, and an attack
    on a cell or with an item may be refused after waiting for its turn."""
    felled: list[tuple[SentryActor, Cell]] | None = None
    """While blows fall together, it gathers victims and culprits, for witnesses to react to afterwards."""
    consulted: set[int] | None = None
    """If it is a set, it gathers the targets whose memory a rule was shown."""

    def __init__(self, level: Level, seed: int, state: State) -> None:
        self.level, self.state, self.chance = level, state, Chance(seed)
        self.space, self.rules, self.survey = level.space, level.rules, level.survey
        self.events: list[Event] = []
        self._seen_in: list[object] = []
        self._settled_by: World | None = None
        """With no lanterns, the world that `_around` is known to hold for."""
        # What follows lasts no longer than one tick.
        self.passages: Mapping[int, Passage] = {}
        """For each actor who ran, or went through an entrance."""
        self.checked: tuple[tuple[int, int], ...] = ()
        """Each watcher and subject whose check for this tick came with an action."""
        self.leaving = False
        """The player has stepped on to an exit with all the loot."""
        self.rungs_owed = 0
        """Those by which the rules have raised the alarm."""

    def __getstate__(self) -> dict[str, object]:
        """The survey is all caches, so a copy takes that of its own level."""
        return {key: value for key, value in vars(self).items() if key != "survey"}

    def __setstate__(self, kept: dict[str, object]) -> None:
        vars(self).update(kept)
        self.survey = self.level.survey

    @property
    def seed(self) -> int:
        return self.chance.seed

    def body(self, number: int) -> Actor:
        return self.state.actors.everyone[number]

    def creature(self, actor: Actor) -> Creature:
        return self.survey.creatures[actor.id]

    def name(self, number: int) -> str:
        return self.survey.names[number]

    def hit_points(self, actor: Actor) -> tuple[int, int]:
        """What is left, and the full number."""
        if (full := self.survey.hit_points.get(actor.id)) is None:
            full = self.survey.hit_points[actor.id] = self.rules.takedown.hit_points(self.creature(actor))
        return (0 if actor.dead else max(1, full - actor.wounds)), full

    def eyes(self, actor: Actor) -> Eyes:
        if (actor.conditions and not actor.able) or (type(actor) is SentryActor and actor.asleep):
            return SHUT_EYES
        return self.survey.eyes[actor.id]

    def surroundings(self) -> Surroundings:
        """This is asked many times a tick, and seldom changes."""
        world = self.state.world
        if world is self._settled_by:
            return self._around
        everyone = self.state.actors.everyone
        key: list[object] = [world.doors, world.doused, world.smoke]
        for number, _ in self.survey.bearers:
            key += everyone[number].at, everyone[number].conditions
        if key != self._seen_in:
            bearers = [(everyone[number], radius) for number, radius in self.survey.bearers]
            lanterns = tuple([Lamp(bearer.at, radius) for bearer, radius in bearers if not bearer.down])
            self._seen_in = key
            self._around = Surroundings(self.space, world.doors, world.doused, lanterns, world.smoke)
        self._settled_by = None if self.survey.bearers else world
        return self._around

    def recollect(self, attacker: Actor, target: Actor | None) -> Recollection:
        if target and self.consulted is not None:
            self.consulted.add(target.id)
        if not (self.state.memory or self.rules.reads_everyone):
            return BLANK
        return self.recollect_from(self.state.memory, attacker.id, target.id if target else None)

    def recollect_from(self, memory: Memory, attacker: int, target: int | None) -> Recollection:
        found = memory.recollect(attacker, target)
        if self.rules.reads_everyone:
            return found._replace(everyone=Everyone(self.minds(memory), attacker, target))
        return found

    def minds(self, memory: Memory) -> Minds:
        """What is remembered for the level, the party and each living sentry."""
        actors = self.state.actors
        party = (
            actors.player,
            *(ally for ally in actors.allies if ally.controller == "follow" or not ally.unseen),
        )
        living = (sentry for sentry in actors.sentries if not (sentry.dead or sentry.away))
        groups = (
            tuple(Mind(a.id, self.creature(a), memory.notes((a.id,))) for a in each)
            for each in (party, living)
        )
        return Minds(memory.notes(()), *groups)

    @property
    def round_starts(self) -> bool:
        return (self.state.tick - 1) % self.rules.world.round == 0

    @property
    def period(self) -> int:
        """The ticks after which the round and every patrol begin again together."""
        return lcm(self.rules.world.round, *(len(beat.poses) for beat in self.survey.beats))

    def rounds_on(self, rounds: int) -> int:
        """The tick that is so many rounds from now."""
        return self.state.tick + rounds * self.rules.world.round

    @property
    def last_step_counts(self) -> bool:
        """Whether a step on to an exit could still give anything away. In a fight, nothing is left to."""
        return not self.first_release and self.state.fight is None

    @property
    def loot_to_take(self) -> int:
        """A mask of the loot that a win needs, and that still lies where the level put it."""
        return self.survey.needed_loot & ~self.state.world.taken

    @property
    def loot_left(self) -> int:
        """Pieces that a win still needs."""
        world = self.state.world
        return (self.survey.needed_loot & ~world.taken).bit_count() + world.pocketed

    @property
    def optional_left(self) -> int:
        """Pieces of optional loot that are still there to take."""
        return len(self.level.optional) - (self.state.world.taken & ~self.survey.needed_loot).bit_count()

    @property
    def exits(self) -> frozenset[Cell]:
        """Those that the alarm has not shut."""
        return self.survey.exits[self.state.world.alarm.rung]

    def beat(self, number: int) -> Beat:
        """The route that a sentry is now to keep."""
        return self.survey.beat(number, self.state.world.alarm.rung)

    def roll(self, rule: Callable[[Dice], T], occasion: Occasion) -> T:
        """Run a rule on the game's source of chance.

        Each roll becomes an event, now or when its round comes.
        """
        state, who, target = self.state, occasion.who, occasion.target
        result, rolls = self.chance.settle(rule, occasion, state)
        for roll in rolls:
            if roll.round:
                state.agenda += (Due(self.rounds_on(roll.round), who, target, roll),)
            else:
                self.events.append(Rolled(state.tick, who, target, roll))
        return result

    def end(self, result: Ending) -> None:
        state = self.state
        if state.result == "playing":
            state.result, state.ghost = result, state.ghost and result == "escaped"
            self.events.append(Ended(state.tick, result, state.ghost))
