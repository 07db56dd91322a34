"""A level, its state and its dice: what every part of the tick works on."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from footpad.dice.dice import Dice
from footpad.dice.seeded import SeededDice
from footpad.rules.core.creature import Creature
from footpad.rules.core.resolver import Result
from footpad.rules.core.situation import Situation
from footpad.sim.events import Ended, Ending, Event, Rolled
from footpad.sim.senses.eyes import SHUT_EYES, Eyes, Surroundings
from footpad.sim.setup.level import Level
from footpad.sim.state.state import PLAYER, Actor, Due, SentryActor, State
from footpad.space.cells import Cell
from footpad.space.features import Lamp

if TYPE_CHECKING:
    from footpad.sim.minds.senses import Senses

T = TypeVar("T")


class Impossible(Exception):
    """A move cannot be made now. The message says why."""


class Stage:
    """The engine's modules are functions of this. Programs use its subclass, `Game`."""

    senses: "list[Senses]"

    def __init__(self, level: Level, seed: int, state: State) -> None:
        self.level, self.seed, self.state = level, seed, state
        self.space, self.rules, self.survey = level.space, level.rules, level.survey
        self.world = level.rules.world
        self.referee: Callable[[str, Situation, int | None], Result] | None = None
        """For previews: settles the player's action (or `sneak`) on a sentry, in place of the dice."""
        # What follows lasts no longer than one move.
        self.events: list[Event] = []
        self.forced: Sequence[int] = ()
        self.ran_through: Cell | None = None
        self.entered: frozenset[Cell] = frozenset()
        """The cells of any entrance that the player went through on this tick."""

    def body(self, number: int) -> Actor:
        state = self.state
        if number == PLAYER:
            return state.player
        count = len(state.sentries)
        return state.sentries[number - 1] if number <= count else state.allies[number - count - 1]

    def creature(self, body: Actor) -> Creature:
        return self.survey.creatures[body.id]

    def name(self, number: int) -> str:
        return self.survey.names[number]

    def hit_points(self, body: Actor) -> tuple[int, int]:
        """What is left, and the full number."""
        full = self.rules.takedown.hit_points(self.creature(body))
        return (0 if body.dead else max(1, full - body.wounds)), full

    def eyes(self, body: Actor) -> Eyes:
        asleep = isinstance(body, SentryActor) and body.asleep
        return self.survey.eyes[body.id] if body.able and not asleep else SHUT_EYES

    def surroundings(self) -> Surroundings:
        state = self.state
        lanterns: tuple[Lamp, ...] = ()
        if self.survey.bearers:
            bearers = ((state.sentries[index], radius) for index, radius in self.survey.bearers)
            lanterns = tuple(Lamp(body.at, radius) for body, radius in bearers if not body.down)
        return Surroundings(self.space, state.doors, state.doused, lanterns, state.smoke)

    @property
    def round_starts(self) -> bool:
        return (self.state.tick - 1) % self.world.round == 0

    @property
    def loot_left(self) -> int:
        return len(self.level.loot) - self.state.taken.bit_count() + self.state.pockets_owed

    def roll(
        self,
        rule: Callable[[Dice], T],
        who: int,
        target: int | None = None,
        answers: Sequence[bool] | None = None,
    ) -> T:
        """Run a rule with the game's dice. Each roll becomes an event, now or when its round comes."""
        state = self.state
        dice = SeededDice(self.seed, state.drawn, forced=self.forced, answers=answers)
        result = rule(dice)
        state.drawn, self.forced = dice.drawn, tuple(dice.forced)
        for roll in dice.rolls:
            if roll.round:
                state.agenda += (Due(state.tick + roll.round * self.world.round, who, target, roll),)
            else:
                self.events.append(Rolled(state.tick, who, target, roll))
        return result

    def end(self, result: Ending) -> None:
        state = self.state
        if state.result == "playing":
            state.result, state.ghost = result, state.ghost and result == "escaped"
            self.events.append(Ended(state.tick, result, state.ghost))
