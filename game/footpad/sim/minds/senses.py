"""A brain's window on the world. Nothing here tells where an unseen player is."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from footpad.dice.seeded import SeededDice
from footpad.rules.core.creature import Creature
from footpad.rules.core.odds import odds
from footpad.sim.actions import attempts
from footpad.sim.combat import alerts
from footpad.sim.events import Said
from footpad.sim.minds.beat import Beat
from footpad.sim.minds.percepts import Told
from footpad.sim.perception import watching
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import SentryActor
from footpad.space.cells import Cell, Direction

T = TypeVar("T")

# Each brain draws from a stream of its own, so that nobody else's rolls can sway it.
_STREAM_GAP = 0x1_0000_0001


class Senses:
    """What one sentry knows: itself, its orders, the map, and the colleagues in earshot."""

    __slots__ = ("_body", "_stage", "number", "space")

    def __init__(self, stage: Stage, body: SentryActor) -> None:
        self._stage, self._body = stage, body
        self.number = body.id
        self.space = stage.space

    @property
    def at(self) -> Cell:
        return self._body.at

    @property
    def facing(self) -> Direction:
        return self._body.facing

    @property
    def tick(self) -> int:
        return self._stage.state.tick

    @property
    def creature(self) -> Creature:
        return self._stage.creature(self._body)

    @property
    def beat(self) -> Beat:
        """Its route from the level file, tick by tick."""
        return self._stage.survey.beats[self.number - 1]

    @property
    def sleeps(self) -> bool:
        """Whether the level has it asleep at its post."""
        return self._stage.level.sentries[self.number - 1].asleep

    @property
    def sight_range(self) -> float:
        return self._stage.survey.eyes[self.number].range

    @property
    def bells(self) -> tuple[Cell, ...]:
        return self._stage.level.bells

    @property
    def fleeing(self) -> bool:
        """The rules have put it to flight."""
        return "fleeing" in self._body.conditions

    @property
    def exposed(self) -> bool:
        """It was creeping up, and the player has noticed."""
        return self._body.exposed_until >= self.tick

    @property
    def blocked(self) -> int:
        """For how many ticks running a colleague has been in its way."""
        return self._body.blocked

    def roster(self) -> dict[int, Cell]:
        """The number and starting cell of each sentry with this kind of brain, itself included."""
        sentries = enumerate(self._stage.level.sentries, 1)
        return {n: s.route[0].at for n, s in sentries if s.brain.kind is type(self._body.brain)}

    def colleagues(self) -> list[Cell]:
        """Where the other sentries within three cells stand."""
        x, y = self.at
        others = (s for s in self._stage.state.sentries if s is not self._body and not s.down)
        return [s.at for s in others if abs(s.at[0] - x) <= 3 and abs(s.at[1] - y) <= 3]

    def looked_at(self) -> list[Cell]:
        """The cells where it would now see or glimpse a standing figure, its own included."""
        body, scene = self._body, self._stage.surroundings()
        eyes = self._stage.eyes(body)
        field = eyes.field(scene, body.at, body.facing).items()
        return [
            body.at,
            *(c for c, cover in field if eyes.judge(scene, body.at, c, cover, False)[0] != "nothing"),
        ]

    def attacks(self) -> dict[str, float]:
        """The takedowns and attacks open to it on a player in sight, each with its chance of going well."""
        stage, found = self._stage, {}
        if self._body.ready_at <= self.tick and watching.sees_player(stage, self._body):
            for action in stage.rules.actions:
                if action.kind != "other" and action.aim == "creature":
                    attempt = attempts.draft_for(stage, self._body, action.name, stage.state.player)
                    if attempt.refusal is None:
                        found[action.name] = float(
                            odds(stage.rules, action.name, attempt.situation).chance(action.good)
                        )
        return found

    def is_takedown(self, action: str) -> bool:
        return self._stage.rules.action(action).kind == "takedown"

    def random(self, below: int) -> int:
        """A seeded whole number from 0 up to, but not including, `below`."""
        dice = SeededDice(self._stage.seed + self.number * _STREAM_GAP, self._body.drawn)
        self._body.drawn += 1
        return dice.below(below)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out from the map once for the level, for every sentry and game. Do not alter it."""
        return self._stage.survey.once(key, work)

    def say(self, text: str) -> None:
        """Speak for the player's benefit. No sentry reacts."""
        self._stage.events.append(Said(self.tick, self.number, text))

    def shout(self, trouble: Cell) -> None:
        """Call everyone in earshot to a place. At most once a tick."""
        body, stage = self._body, self._stage
        if body.shouted_at != self.tick:
            body.shouted_at = self.tick
            alerts.make_noise(stage, body.at, "shout", stage.world.shout_noise, maker=body.id, about=trouble)

    def call(self, message: object) -> None:
        """Pass anything to the colleagues in earshot, as `Told`. Do not alter it afterwards."""
        stage = self._stage
        for sentry in alerts.within_earshot(stage, self.at, stage.world.shout_noise, but=self.number):
            if not sentry.asleep:
                alerts.tell(stage, sentry, Told(self.number, message))
