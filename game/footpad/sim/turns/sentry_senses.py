"""The engine's answers to what a brain may ask."""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import TypeVar

from footpad.dice.seeded import SeededDice
from footpad.rules.core.creature import Creature
from footpad.rules.core.odds import odds
from footpad.sim.actions import attempts
from footpad.sim.combat import alerts
from footpad.sim.events import Said
from footpad.sim.minds.beat import Beat
from footpad.sim.minds.percepts import Told
from footpad.sim.minds.senses import Senses
from footpad.sim.perception import watching
from footpad.sim.state.actor import SentryActor
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell

T = TypeVar("T")

# Each brain draws from a stream of its own, so that nobody else's rolls can sway it.
_STREAM_GAP = 0x1_0000_0001


class SentrySenses(Senses):
    __slots__ = ("_body", "_stage")

    def __init__(self, stage: Stage, body: SentryActor) -> None:
        self._stage, self._body = stage, body
        self.number = body.id
        self.space = stage.space

    # These are asked on every tick, and this way takes no call.
    at = property(attrgetter("_body.at"))
    facing = property(attrgetter("_body.facing"))
    tick = property(attrgetter("_stage.state.tick"))
    blocked = property(attrgetter("_body.blocked"))

    @property
    def creature(self) -> Creature:
        return self._stage.creature(self._body)

    @property
    def beat(self) -> Beat:
        return self._stage.beat(self.number)

    @property
    def sleeps(self) -> bool:
        level, rung = self._stage.level, self._stage.state.world.alarm.rung
        return level.sentries[self.number - 1].asleep and not level.ladder.awake(rung)

    @property
    def dogged(self) -> bool:
        return self._body.trails_until >= self._stage.state.tick

    @property
    def sight_range(self) -> float:
        return self._stage.survey.eyes[self.number].range

    @property
    def bells(self) -> tuple[Cell, ...]:
        return self._stage.level.bells

    @property
    def fleeing(self) -> bool:
        return "fleeing" in self._body.conditions

    @property
    def exposed(self) -> bool:
        return self._body.exposed_until >= self._stage.state.tick

    def roster(self) -> dict[int, Cell]:
        sentries = enumerate(self._stage.level.sentries, 1)
        return {n: s.route[0].at for n, s in sentries if s.brain.kind is type(self._body.brain)}

    def colleagues(self) -> list[Cell]:
        x, y = self.at
        others = (s for s in self._stage.state.sentries if s is not self._body and not s.down)
        return [s.at for s in others if abs(s.at[0] - x) <= 3 and abs(s.at[1] - y) <= 3]

    def looked_at(self) -> list[Cell]:
        body, around = self._body, self._stage.surroundings()
        eyes = self._stage.eyes(body)
        field = eyes.field(around, body.at, body.facing).items()
        return [
            body.at,
            *(c for c, cover in field if eyes.judge(around, body.at, c, cover, False)[0] != "nothing"),
        ]

    def attacks(self) -> dict[str, float]:
        stage, found = self._stage, {}
        if self._body.ready_at <= self.tick and (quarry := watching.in_sight(stage, self._body)):
            for action in stage.rules.actions:
                if action.kind != "other" and action.aim == "creature":
                    attempt = attempts.draft_on(stage, self._body, action.name, quarry)
                    if attempt.refusal is None:
                        found[action.name] = float(
                            odds(stage.rules, action.name, attempt.situation).chance(action.good)
                        )
        return found

    def is_takedown(self, action: str) -> bool:
        return self._stage.rules.action(action).kind == "takedown"

    def random(self, below: int) -> int:
        dice = SeededDice(self._stage.seed + self.number * _STREAM_GAP, self._body.drawn)
        self._body.drawn += 1
        return dice.below(below)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        return self._stage.survey.once(key, work)

    def say(self, text: str) -> None:
        self._stage.events.append(Said(self.tick, self.number, text))

    def shout(self, trouble: Cell) -> None:
        body, stage = self._body, self._stage
        if body.shouted_at != self.tick:
            body.shouted_at = self.tick
            alerts.make_noise(
                stage, body.at, "shout", stage.rules.world.shout_noise, maker=body.id, about=trouble
            )

    def call(self, message: object) -> None:
        stage = self._stage
        for sentry in alerts.within_earshot(stage, self.at, stage.rules.world.shout_noise, but=self.number):
            if not sentry.asleep:
                alerts.tell(stage, sentry, Told(self.number, message))
