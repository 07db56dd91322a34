"""Taking a hostage, and slipping away."""

from footpad.sim.combat import alerts, conditions
from footpad.sim.events import Handled
from footpad.sim.state.actor import FOREVER, Actor, SentryActor
from footpad.sim.state.placing import move
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, distance

WITHDRAWAL_STEPS = 3


def take_hostage(stage: Stage, actor: Actor, sentry: SentryActor) -> None:
    if not sentry.down:
        actor.hands = actor.hands._replace(hostage=sentry.id, dragging=None)
        alerts.put_at_ease(stage, sentry)
        stage.events.append(Handled(stage.state.tick, sentry.id, "hostage"))
        conditions.inflict(stage, sentry, "held", FOREVER, actor.at)


def withdraw(stage: Stage, actor: Actor, sentry: SentryActor) -> None:
    """Slip a few silent steps away, out of its sight if there is such a place."""
    around, eyes = stage.surroundings(), stage.eyes(sentry)
    ways: dict[Cell, tuple[Cell, ...]] = {actor.at: ()}
    for _ in range(WITHDRAWAL_STEPS):
        for cell, way in list(ways.items()):
            for step in stage.space.steps(cell).values():
                if not step.doors & ~around.doors and step.to not in stage.state.actors.standing:
                    ways.setdefault(step.to, (*way, step.to))

    def safety(cell: Cell) -> tuple[bool, float]:
        return eyes.sight(around, sentry.at, sentry.facing, cell) == "nothing", distance(cell, sentry.at)

    actor.hands = actor.hands._replace(dragging=None)
    for cell in ways[max(ways, key=safety)]:
        move(stage, actor, cell)
